package dev.docket.campaign.list;

import dev.docket.api.Problem;
import dev.docket.sms.Phones;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the header and the column of numbers in the first rows of a list. Where there is a choice, it asks. */
final class LayoutFinder {
    private final List<Line> head;
    private final Phones phones;

    /** None of the lines is blank. */
    LayoutFinder(List<Line> head, Phones phones) {
        this.head = head;
        this.phones = phones;
    }

    /** Nothing if there is no column of numbers, or none of the wanted name. */
    Optional<Layout> find(@Nullable String wanted) {
        if (wanted == null) {
            return byUsualName().or(this::byContent);
        }
        String key = ColumnNames.key(wanted);
        for (int row = 0; row < head.size(); row++) {
            Line line = head.get(row);
            List<Integer> named = line.columns()
                    .filter(column -> !line.cell(column).isEmpty()
                            && ColumnNames.key(line.cell(column)).equals(key))
                    .boxed()
                    .toList();
            if (!named.isEmpty() && Layout.position(wanted) < 0 && isHeader(row, named)) {
                return Optional.of(under(row, only(named, line)));
            }
        }
        int position = Layout.position(wanted);
        return position < 0 ? Optional.empty() : around(position);
    }

    private Optional<Layout> byUsualName() {
        Optional<Layout> withoutNumbers = Optional.empty();
        for (int row = 0; row < head.size(); row++) {
            Line line = head.get(row);
            List<Integer> named = line.columns()
                    .filter(column -> ColumnNames.hint(line.cell(column)) != ColumnNames.Hint.NONE)
                    .boxed()
                    .toList();
            if (named.isEmpty() || !isHeader(row, named)) {
                continue;
            }
            int header = row;
            // Beside "Phone" there may be a "Phone type", or a "Mobile" that is empty throughout.
            List<Integer> used = named.stream()
                    .filter(column -> head.stream()
                            .skip(header + 1)
                            .anyMatch(below -> PhoneCell.resemblesNumber(below.cell(column))))
                    .toList();
            if (!used.isEmpty()) {
                Set<Integer> candidates = new TreeSet<>(surest(used, line));
                if (ColumnNames.hint(line.cell(candidates.iterator().next())) == ColumnNames.Hint.VAGUE) {
                    // "Number" may as well head customers' numbers.
                    candidates.addAll(numberColumns());
                }
                return Optional.of(under(row, only(List.copyOf(candidates), line)));
            }
            int surest = surest(named, line).getFirst();
            if (withoutNumbers.isEmpty() && ColumnNames.hint(line.cell(surest)) != ColumnNames.Hint.VAGUE) {
                withoutNumbers = Optional.of(under(row, surest));
            }
        }
        return withoutNumbers.isPresent() && numberColumns().isEmpty() ? withoutNumbers : Optional.empty();
    }

    private static List<Integer> surest(List<Integer> columns, Line header) {
        return columns.stream()
                .collect(Collectors.groupingBy(
                        column -> ColumnNames.hint(header.cell(column)), TreeMap::new, Collectors.toList()))
                .lastEntry()
                .getValue();
    }

    /**
     * Words like "phone" also stand in titles, in a note of the shop's own number, and in the rows' texts. A header holds
     * no number, comes before the list's rows, and has no better header between it and them.
     */
    private boolean isHeader(int row, List<Integer> named) {
        Line line = head.get(row);
        if (holdsNumber(line)
                || head.stream().limit(row).filter(this::holdsNumber).count() > 2) {
            return false;
        }
        return head.stream()
                .skip(row + 1)
                .takeWhile(below -> named.stream().noneMatch(column -> PhoneCell.resemblesNumber(below.cell(column)))
                        || !holdsNumber(below))
                .limit(20)
                .noneMatch(below -> !holdsNumber(below)
                        && (below.filled() > line.filled() || line.filled() == 1)
                        && below.columns()
                                .anyMatch(column -> ColumnNames.hint(below.cell(column)) != ColumnNames.Hint.NONE));
    }

    private boolean holdsNumber(Line line) {
        return line.columns().anyMatch(column -> PhoneCell.isNumber(line.cell(column), phones));
    }

    private Optional<Layout> byContent() {
        List<Integer> columns = numberColumns();
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        Layout first = around(columns.getFirst()).orElseThrow();
        only(columns, new Line(0, first.names(), false));
        return Optional.of(first);
    }

    /** The columns that have at least half as many numbers as the one with the most. */
    private List<Integer> numberColumns() {
        Map<Integer, Long> numbers = head.stream()
                .flatMap(line -> line.columns()
                        .filter(column -> PhoneCell.isNumber(line.cell(column), phones))
                        .boxed())
                .collect(Collectors.groupingBy(column -> column, TreeMap::new, Collectors.counting()));
        long most = numbers.values().stream().max(Long::compare).orElse(0L);
        return numbers.keySet().stream()
                .filter(column -> numbers.getOrDefault(column, 0L) * 2 >= most)
                .toList();
    }

    /** The row above the first number is the header if it has a heading for that column. */
    private Optional<Layout> around(int column) {
        int first = IntStream.range(0, head.size())
                .filter(row -> PhoneCell.isNumber(head.get(row).cell(column), phones))
                .findFirst()
                .orElse(-1);
        if (first < 0) {
            return Optional.empty();
        }
        while (first > 0 && isFaultyRow(head.get(first - 1), column)) {
            first--;
        }
        List<Line> rows = head.subList(first, head.size());
        int width = Math.max(column + 1, usualWidth(rows));
        if (first > 0
                && !head.get(first - 1).cell(column).isEmpty()
                && head.get(first - 1).width() >= width) {
            return Optional.of(under(first - 1, column));
        }
        List<String> positions =
                IntStream.rangeClosed(1, width).mapToObj(Integer::toString).toList();
        return Optional.of(new Layout(positions, false, column, rows.getFirst().number()));
    }

    private static boolean isFaultyRow(Line line, int column) {
        String cell = line.cell(column);
        return cell.chars().anyMatch(Character::isDigit)
                && cell.chars().filter(Character::isLetter).count() <= 1;
    }

    /** Of two widths that are as usual, the greater. */
    static int usualWidth(List<Line> lines) {
        return lines.stream()
                .collect(Collectors.groupingBy(line -> Math.max(1, line.width()), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private Layout under(int row, int phoneColumn) {
        Line header = head.get(row);
        List<String> names = header.columns()
                .mapToObj(column ->
                        header.cell(column).isEmpty() ? Integer.toString(column + 1) : heading(header.cell(column)))
                .toList();
        // Trailing separators leave empty headings, which make a column only if the rows use it.
        int width = Math.max(header.width(), Math.min(names.size(), usualWidth(head.subList(row + 1, head.size()))));
        return new Layout(names.subList(0, width), true, phoneColumn, header.number() + 1);
    }

    private static String heading(String cell) {
        return Excerpt.of(cell.replaceAll("\\s+", " "));
    }

    private static int only(List<Integer> columns, Line header) {
        if (columns.size() > 1) {
            throw Problem.invalid(
                    "phoneColumn",
                    "is required, by name or position, because the numbers could be in "
                            + columns.stream()
                                    .map(column ->
                                            "\"" + heading(header.cell(column)) + "\" (column " + (column + 1) + ")")
                                    .collect(Collectors.joining(" or ")));
        }
        return columns.getFirst();
    }
}
