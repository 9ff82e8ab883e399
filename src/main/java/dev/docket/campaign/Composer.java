package dev.docket.campaign;

import dev.docket.api.Problem;
import dev.docket.campaign.list.Layout;
import dev.docket.campaign.list.Line;
import dev.docket.message.Draft;
import dev.docket.message.Drafts;
import dev.docket.provider.Templated;
import dev.docket.sms.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes each row's text, and the values for a provider's template, from its cells. */
final class Composer {
    private static final Pattern SPREADSHEET_ERROR =
            Pattern.compile("#(N/A|NULL!|DIV/0!|VALUE!|REF!|NAME\\?|NUM!|SPILL!|CALC!)|#{4,}");

    private final Terms terms;
    private final Layout layout;
    private final Map<String, Integer> placeholders = new HashMap<>();
    private final Map<String, Integer> params = new HashMap<>();
    private final int content;

    /** Refuses a form that does not fit the file's columns. */
    Composer(CampaignForm form, Layout layout) {
        this.terms = form.terms();
        this.layout = layout;
        String text = terms.text();
        List<Integer> contents = text == null ? layout.contentColumns() : List.of();
        content = contents.size() == 1 && (terms.template() == null || layout.hasHeader()) ? contents.getFirst() : -1;
        if (text != null) {
            Template.names(text).forEach(name -> placeholders.put(name, column("text", name)));
            String literal = Template.fill(text, values(placeholders, column -> ""));
            if (literal.contains("{{") || literal.contains("}}")) {
                throw Problem.invalid("text", "has {{ or }} without its other half");
            }
        } else if (content < 0 && terms.template() == null) {
            throw Problem.invalid(
                    "text",
                    "is required, because the file has " + (contents.isEmpty() ? "no" : "more than one")
                            + " column named content, text or message; it has " + String.join(", ", layout.names()));
        }
        if (terms.template() != null) {
            findParams(form.params());
        }
    }

    private void findParams(Map<String, String> named) {
        named.forEach((name, heading) -> params.put(name, column("params", heading)));
        if (named.isEmpty()) {
            layout.others().filter(column -> column != content).forEach(column -> {
                String heading = layout.names().get(column);
                String name = heading.replace(' ', '_');
                if (!Templated.isParamName(name) || params.put(name, column) != null) {
                    throw Problem.invalid(
                            "params",
                            "is required, such as name=" + heading + ", because that heading cannot name a parameter");
                }
            });
        }
        if (params.size() > Drafts.MOST_PARAMS) {
            throw Problem.invalid("params", "must name at most " + Drafts.MOST_PARAMS + " columns");
        }
    }

    private int column(String field, String name) {
        try {
            return layout.column(name);
        } catch (IllegalArgumentException e) {
            throw Problem.invalid(field, String.valueOf(e.getMessage()));
        }
    }

    /** Whether the rows bring whole texts of their own. */
    boolean readsContent() {
        return content >= 0;
    }

    /** Empty if there is only a template. Refuses by throwing {@link IllegalArgumentException} with the cause. */
    String text(Line line) {
        String template = terms.text();
        String text = template != null
                ? Template.fill(template, values(placeholders, column -> value(line, column)))
                : readsContent() ? value(line, content) : "";
        limit(text, Draft.LONGEST_TEXT, "the text");
        return text;
    }

    /** Refuses as {@link #text} does. */
    @Nullable
    Templated template(Line line) {
        String name = terms.template();
        if (name == null) {
            return null;
        }
        Map<String, String> values = values(params, column -> value(line, column));
        values.forEach((param, value) -> limit(value, Drafts.LONGEST_PARAM, param));
        return new Templated(name, values);
    }

    private static Map<String, String> values(Map<String, Integer> columns, IntFunction<String> cell) {
        Map<String, String> values = new HashMap<>();
        columns.forEach((name, column) -> values.put(name, cell.apply(column)));
        return values;
    }

    private String value(Line line, int column) {
        String value = layout.names().equals(Results.COLUMNS) ? Results.original(line.cell(column)) : line.cell(column);
        String fault = value.isEmpty()
                ? "is empty"
                : value.charAt(0) == '#' && SPREADSHEET_ERROR.matcher(value).matches()
                        ? "holds a spreadsheet's error"
                        : value.codePoints().anyMatch(Composer::isGarbled)
                                ? "holds a control character, or one that was lost in an earlier conversion"
                                : null;
        if (fault != null) {
            throw new IllegalArgumentException("\"" + layout.names().get(column) + "\" " + fault);
        }
        return value;
    }

    private static boolean isGarbled(int character) {
        return character == 0xFFFD
                || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)
                || (Character.isISOControl(character) && character != '\n' && character != '\t');
    }

    private static void limit(String text, int longest, String what) {
        if (text.length() > longest && text.codePointCount(0, text.length()) > longest) {
            throw new IllegalArgumentException(what + " has more than " + longest + " characters");
        }
    }
}
