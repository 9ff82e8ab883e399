package dev.docket.provider;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a call to a provider ended.
 *
 * @param retryAfter the least that the provider asked to wait before another try
 * @param accepted the provider's ids for what it took in this call; with a failure, those of the leading parts
 */
public record Answer(Verdict verdict, @Nullable String detail, Duration retryAfter, List<String> accepted) {
    public static final Answer SENT = new Answer(Verdict.SENT, null);

    private static final Pattern BLANKS = Pattern.compile("[\\p{Cc}\\p{Z}]+");
    private static final int LONGEST_DETAIL = 200;

    public enum Verdict {
        SENT,
        /** This request will never be taken. */
        REFUSED,
        /** Nothing will be taken for this number. */
        BAD_RECIPIENT,
        /** The recipient has told the provider to stop. */
        OPTED_OUT,
        /** Not taken, because the account sends too fast. */
        THROTTLED,
        /** Not taken, because this number has had too many. Others are not held up. */
        RECIPIENT_THROTTLED,
        /** Not taken this time. */
        TRY_AGAIN,
        /** Not taken, and no message would be: the provider is unreachable, or its account or address is wrong. */
        PROVIDER_DOWN,
        /** It may have been taken. */
        UNKNOWN;

        /** Whether it speaks against the provider, so that another might do better. */
        public boolean blamesProvider() {
            return this == TRY_AGAIN || this == PROVIDER_DOWN || this == UNKNOWN;
        }
    }

    public Answer {
        detail = detail == null ? null : oneLine(detail);
    }

    public Answer(Verdict verdict, @Nullable String detail, Duration retryAfter) {
        this(verdict, detail, retryAfter, List.of());
    }

    public Answer(Verdict verdict, @Nullable String detail) {
        this(verdict, detail, Duration.ZERO);
    }

    public static Answer sent(List<String> ids) {
        return SENT.having(ids);
    }

    public Answer having(List<String> ids) {
        return new Answer(verdict, detail, retryAfter, List.copyOf(ids));
    }

    /** A gateway may quote the text. Where the detail was cut, the start of the code may stand at its end. */
    public Answer hiding(String code, String mask) {
        if (detail == null) {
            return this;
        }
        String whole = detail.length() < LONGEST_DETAIL ? detail : detail.replaceFirst("\\d+$", "");
        return new Answer(verdict, whole.replace(code, mask), retryAfter, accepted);
    }

    public Answer waitingAtLeast(Duration wait) {
        return wait.compareTo(retryAfter) > 0 ? new Answer(verdict, detail, wait, accepted) : this;
    }

    /** A detail can quote the provider, so it is cut to one short line. */
    static String oneLine(String detail) {
        return BLANKS.matcher(detail)
                .replaceAll(" ")
                .strip()
                .codePoints()
                .limit(LONGEST_DETAIL)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
