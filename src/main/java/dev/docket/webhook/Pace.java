package dev.docket.webhook;

import dev.docket.store.Loop;

/** Slows one node's calls to an endpoint that is down or overloaded to a probe now and then, until one gets through. */
final class Pace {
    static final long LONGEST_PAUSE_MILLIS = 30_000;

    private static final int TOLERATED = 5;
    private static final long FIRST_PAUSE_MILLIS = 1000;

    private final int concurrency;
    private int failures;
    private long pause;
    private long pausedUntil;

    Pace(int concurrency) {
        this.concurrency = concurrency;
    }

    synchronized void note(Result result, long now) {
        if (!result.callsForSlowing()) {
            failures = 0;
            pause = 0;
            pausedUntil = 0;
        } else if (failures < TOLERATED - 1) {
            failures++;
        } else if (now >= pausedUntil) {
            // The calls that were in flight together fail together, and count as one.
            pause = Math.clamp(2 * pause, FIRST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS);
            pausedUntil = now + pause;
        }
    }

    synchronized int capacity(long now) {
        return pause == 0 ? concurrency : now < pausedUntil ? 0 : 1;
    }

    synchronized long resumesAt(long now) {
        return now < pausedUntil ? pausedUntil : Loop.IDLE;
    }
}
