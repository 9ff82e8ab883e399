package dev.docket.api;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks a request's fields and gathers every fault, so that one answer names them all. */
public final class Fields {
    private static final int MOST_ERRORS = 100;

    private final String prefix;
    private final List<Problem.FieldError> errors;

    public Fields() {
        this("", new ArrayList<>());
    }

    private Fields(String prefix, List<Problem.FieldError> errors) {
        this.prefix = prefix;
        this.errors = errors;
    }

    public static <T> T body(@Nullable T body) {
        if (body == null) {
            throw Problem.invalid("body", "is required: send a JSON object");
        }
        return body;
    }

    /** Reads a value that comes alone, as in a path, and refuses the call if it is faulty. */
    public static String parsedAlone(String field, String text, UnaryOperator<String> parser) {
        Fields fields = new Fields();
        String value = fields.parsed(field, text, parser);
        fields.refuseIfFaulty();
        return value;
    }

    /** The checks of a nested object, whose faults are gathered here too. */
    public Fields within(String field) {
        return new Fields(prefix + field + ".", errors);
    }

    public boolean check(boolean holds, String field, String message) {
        if (!holds && errors.size() < MOST_ERRORS) {
            errors.add(new Problem.FieldError(prefix + field, message));
        }
        return holds;
    }

    /** Text that must be there. Like every check it gives a stand-in after a fault, so that the others can go on. */
    public String required(String field, @Nullable String text, int longest) {
        if (check(text != null, field, "is required") && text != null) {
            check(!text.isBlank(), field, "must not be empty");
        }
        return requireNonNullElse(optional(field, text, longest), "");
    }

    /** Blank text counts as absent, since that is what an empty form field sends. */
    public @Nullable String optional(String field, @Nullable String text, int longest) {
        if (text == null) {
            return null;
        }
        int length = text.codePointCount(0, text.length());
        if (length > longest) {
            check(false, field, "must be at most " + longest + " characters, and has " + length);
        }
        check(isWhole(text), field, "must not hold a NUL or half of a surrogate pair");
        return text.isBlank() ? null : text;
    }

    private static boolean isWhole(String text) {
        for (int i = 0; i < text.length(); ) {
            int character = text.codePointAt(i);
            if (character == 0 || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)) {
                return false;
            }
            i += Character.charCount(character);
        }
        return true;
    }

    /** The parser refuses by throwing {@link IllegalArgumentException} with the cause. */
    public String parsed(String field, @Nullable String text, UnaryOperator<String> parser) {
        if (text == null) {
            check(false, field, "is required");
            return "";
        }
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            check(false, field, String.valueOf(e.getMessage()));
            return "";
        }
    }

    /** A phone number in a query string, where a + that was not escaped has become a space. */
    public @Nullable String phoneFilter(String field, @Nullable String text, UnaryOperator<String> parser) {
        return text == null ? null : parsed(field, text.replaceFirst("^ (?=\\d)", "+"), parser);
    }

    public <E extends Enum<E> & Labelled> @Nullable E choice(String field, @Nullable String label, Class<E> type) {
        if (label == null) {
            return null;
        }
        Optional<E> found = EnumSet.allOf(type).stream()
                .filter(constant -> constant.label().equals(label))
                .findFirst();
        check(found.isPresent(), field, Labelled.choices(type));
        return found.orElse(null);
    }

    public <T extends Comparable<T>> @Nullable T between(String field, @Nullable T value, T least, T most) {
        if (value != null && (value.compareTo(least) < 0 || value.compareTo(most) > 0)) {
            check(false, field, "must be from " + spell(least) + " to " + spell(most));
            return least;
        }
        return value;
    }

    private static String spell(Object limit) {
        return limit instanceof Duration duration && duration.toDays() > 0
                ? "P" + duration.toDays() + "D"
                : limit.toString();
    }

    public void refuseIfFaulty() {
        if (!errors.isEmpty()) {
            throw Problem.invalid(errors);
        }
    }
}
