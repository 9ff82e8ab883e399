package dev.docket.provider;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a provider is asked to send. The id is the same on every attempt.
 *
 * @param text empty if there is only a template
 * @param validFor what is left of its ttl
 * @param partsSent how many leading parts this provider took in earlier attempts
 */
public record Sms(
        String id,
        String to,
        @Nullable String from,
        String text,
        @Nullable Templated template,
        Duration validFor,
        int partsSent) {
    public String toDigits() {
        return to.substring(1);
    }

    public long validSeconds(long least, long most) {
        return Math.clamp(validFor.toSeconds(), least, most);
    }
}
