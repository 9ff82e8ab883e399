package dev.docket.campaign.list;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A spreadsheet's format for numbers. Its literals count: they hold a phone number's + and a voucher's prefix. */
final class NumberFormat {
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?<quoted>[^\"]*)\"|\\\\(?<escaped>.)|\\[\\$(?<currency>[^]-]*)[^]]*]|[_*].|\\[(?![hms]+])[^]]*]|(?<sign>general|.)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern DECIMAL = Pattern.compile("[#,]*(0[0,]*)?(?<!,)(\\.0*#*)?%?");
    private static final int LONGEST = 255;

    /** Its signs, such as {@code 0.00}, and the literal text before each of them and after the last. */
    private final String signs;

    private final List<String> literals = new ArrayList<>();
    private final Optional<DateTimeFormatter> calendar;
    private final Optional<DecimalFormat> decimal;

    /** Only the first section counts, which is the one for positive numbers. */
    NumberFormat(String code) {
        StringBuilder found = new StringBuilder();
        StringBuilder literal = new StringBuilder();
        Matcher token = TOKEN.matcher(code.length() > LONGEST ? "" : code);
        while (token.find() && !token.group().equals(";")) {
            String sign = requireNonNullElse(token.group("sign"), "").toLowerCase(Locale.ROOT);
            if (sign.matches("general|[0#?.,%@\\[ymdhse]")) {
                found.append(sign.equals("general") ? "@" : sign);
                literals.add(literal.toString());
                literal.setLength(0);
            } else {
                Stream.of("quoted", "escaped", "currency", "sign")
                        .flatMap(group -> Stream.ofNullable(token.group(group)))
                        .forEach(literal::append);
            }
        }
        literals.add(literal.toString());
        signs = found.toString();
        boolean time = signs.contains("h") || signs.contains("s");
        boolean date = signs.contains("y") || signs.contains("d") || (signs.contains("m") && !time);
        String pattern = (date ? "uuuu-MM-dd " : "") + (time ? "HH:mm" : "") + (signs.contains("s") ? ":ss" : "");
        calendar = pattern.isEmpty() || isElapsed()
                ? Optional.empty()
                : Optional.of(DateTimeFormatter.ofPattern(pattern.strip(), Locale.ROOT));
        decimal = signs.matches(".*[0#].*") && DECIMAL.matcher(signs).matches()
                ? Optional.of(new DecimalFormat(signs, DecimalFormatSymbols.getInstance(Locale.ROOT)))
                : Optional.empty();
        decimal.ifPresent(format -> format.setRoundingMode(RoundingMode.HALF_UP));
    }

    /** How to write it, if the format shows a date or a time of day. */
    Optional<DateTimeFormatter> calendar() {
        return calendar;
    }

    String write(BigDecimal number) {
        String plain = number.stripTrailingZeros().toPlainString();
        if (isElapsed()) {
            long seconds = Math.round(number.doubleValue() * 86_400);
            return String.format(Locale.ROOT, "%d:%02d", seconds / 3600, seconds / 60 % 60)
                    + (signs.contains("s") ? String.format(Locale.ROOT, ":%02d", seconds % 60) : "");
        }
        if (signs.matches("[0#]+") && number.signum() >= 0) {
            return fillMask(number.setScale(0, RoundingMode.HALF_UP).toPlainString());
        }
        if (decimal.isEmpty() && !signs.equals("@")) {
            return plain;
        }
        return literals.getFirst()
                + decimal.map(format -> format.format(number)).orElse(plain)
                + literals.get(signs.length());
    }

    private boolean isElapsed() {
        return signs.contains("[");
    }

    /** From the right, a digit to each place; the first place takes all that are left. */
    private String fillMask(String digits) {
        StringBuilder text = new StringBuilder(literals.get(signs.length()));
        int left = digits.length();
        for (int place = signs.length() - 1; place >= 0; place--) {
            int from = place == 0 ? 0 : Math.max(0, left - 1);
            String filling = left > 0 ? digits.substring(from, left) : signs.charAt(place) == '0' ? "0" : "";
            text.insert(0, literals.get(place) + filling);
            left = from;
        }
        return text.toString();
    }
}
