package dev.docket.store;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/**
 * Ids of 24 characters: 60 bits of time and sequence, then 60 random bits. The sequence keeps what one node takes in
 * the same millisecond in order, which the random part alone would shuffle.
 */
@Singleton
public class Ids {
    public static final int LENGTH = 24;

    private static final long HALF = 1L << 60;
    private static final int SEQUENCE_BITS = 16;

    private static final Pattern FORM = Pattern.compile("[0-9a-v]{" + LENGTH + "}");

    private final Clock clock;
    private final SecureRandom random = new SecureRandom();
    private final AtomicLong last = new AtomicLong();

    @Inject
    public Ids(Clock clock) {
        this.clock = clock;
    }

    public String next() {
        long order = last.accumulateAndGet(clock.millis() << SEQUENCE_BITS, (before, now) -> Math.max(before + 1, now));
        return digits(order) + digits(random.nextLong());
    }

    /** Sorts after every id that was made before that time, and before all others. */
    static String firstAt(long time) {
        return digits(Math.max(0, time) << SEQUENCE_BITS);
    }

    public static boolean isId(String text) {
        return FORM.matcher(text).matches();
    }

    private static String digits(long bits) {
        return Long.toString(HALF | (bits & (HALF - 1)), 32).substring(1);
    }
}
