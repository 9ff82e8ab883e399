package dev.docket.queue;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A transaction costs as much as some fifty jobs do, so a busy dispatcher lets the next one fill up. It goes by the
 * monotonic timer, and never holds up a dispatcher that has little to do.
 */
final class Gathering {
    private static final int FEW = 4;
    private static final int ENOUGH = 64;
    // The pause feeds itself, and so grows to its longest, from about 10,000 jobs a second.
    private static final long NANOS_PER_JOB = 50_000;
    private static final long LONGEST_NANOS = 10_000_000;
    private static final long QUICK_CALL_NANOS = 1_000_000;

    private Gathering() {}

    /** After a step that filled fewer slots than were free. The jobs are those that it started and those that it recorded. */
    static void awaitWork(int jobs) {
        if (jobs > FEW) {
            LockSupport.parkNanos(Math.min(LONGEST_NANOS, jobs * NANOS_PER_JOB));
        }
    }

    /** After a claim that filled every slot, with the latch that its calls count down as they end. */
    static void awaitResults(int started, CountDownLatch calls) {
        try {
            if (started > FEW && started <= ENOUGH) {
                var _ = calls.await(QUICK_CALL_NANOS, TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
