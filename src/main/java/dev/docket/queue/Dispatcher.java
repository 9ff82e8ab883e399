package dev.docket.queue;

import static java.util.Objects.requireNonNull;

import dev.docket.store.Loop;
import dev.docket.store.Tx;
import io.quarkus.logging.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Claims work for its free slots, starts it, keeps its leases alive and records its results. One transaction both
 * finishes what is done and claims for the slots that this frees, so a node that cannot write starts nothing more.
 */
public final class Dispatcher<J, R> {
    private static final int MOST_PER_CLAIM = 1000;

    private record Job<J>(Claim claim, J job) {}

    private record Done<J, R>(Claim claim, J job, R result) {}

    private final Queue queue;
    private final String holder;
    private final Work<J, R> work;
    private final Loop loop;
    private final Set<String> lanesWithWork = ConcurrentHashMap.newKeySet();
    private final ConcurrentLinkedQueue<Done<J, R>> arrived = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private final Consumer<String> listener = this::hear;
    private volatile boolean stopping;

    // The loop's thread alone touches these.
    private final Set<Claim> inFlight = new HashSet<>();
    private final List<Done<J, R>> unrecorded = new ArrayList<>();
    private final List<Claim> unstarted = new ArrayList<>();
    // The lanes that the transaction in progress took for empty; if it fails, they are not.
    private final List<String> unmarked = new ArrayList<>();
    private long renewAt = Loop.IDLE;

    Dispatcher(Queue queue, String holder, Work<J, R> work) {
        this.queue = queue;
        this.holder = holder;
        this.work = work;
        this.loop = new Loop("dispatch-" + holder, queue.clock, this::step);
    }

    public void start() {
        lanesWithWork.addAll(work.lanes());
        queue.wakeups.listen(listener);
        loop.start();
    }

    private void hear(String lane) {
        if (work.lanes().contains(lane)) {
            lanesWithWork.add(lane);
            loop.wake();
        }
    }

    /** Claims nothing more. */
    public void beginStop() {
        stopping = true;
        loop.wake();
    }

    /** Waits until what is in flight has ended and is recorded, giving up after the patience. */
    public void awaitStop(Duration patience) {
        if (!drained.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            Log.warnf("Stopping with results of %s unrecorded; their leases will lapse", holder);
        }
        queue.wakeups.forget(listener);
        loop.stop();
    }

    private long step() {
        for (Done<J, R> done = arrived.poll(); done != null; done = arrived.poll()) {
            unrecorded.add(done);
        }
        long now = queue.clock.millis();
        int free = stopping ? 0 : Math.min(MOST_PER_CLAIM, work.capacity(now) - inFlight.size() + unrecorded.size());
        lanesWithWork.retainAll(work.lanes());
        boolean renew = now >= renewAt;
        boolean claim = free > 0 && !(lanesWithWork.isEmpty() && unmarked.isEmpty());
        if (renew || claim || !unrecorded.isEmpty() || !unstarted.isEmpty()) {
            List<Job<J>> jobs = commit(renew, free);
            int recorded = unrecorded.size();
            unrecorded.forEach(done -> inFlight.remove(done.claim()));
            unrecorded.clear();
            unstarted.clear();
            unmarked.clear();
            if (renew || renewAt == Loop.IDLE) {
                renewAt = now + queue.lease.toMillis() / 3;
            }
            CountDownLatch calls = new CountDownLatch(jobs.size());
            jobs.forEach(job -> begin(job, calls));
            if (jobs.size() < free) {
                Gathering.awaitWork(jobs.size() + recorded);
            } else {
                Gathering.awaitResults(jobs.size(), calls);
            }
            return Loop.AT_ONCE;
        }
        if (inFlight.isEmpty()) {
            renewAt = Loop.IDLE;
            if (stopping) {
                drained.complete(true);
            }
        }
        return Math.min(renewAt, work.resumesAt(now));
    }

    private List<Job<J>> commit(boolean renew, int free) {
        return queue.database.write(tx -> {
            lanesWithWork.addAll(unmarked);
            unmarked.clear();
            unstarted.retainAll(queue.leases.release(tx, unstarted));
            record(tx);
            if (renew) {
                queue.leases.renew(tx, inFlight, queue.lease);
            }
            List<Claim> claims = claim(tx, free > 0 && !lanesWithWork.isEmpty() ? work.admit(tx, free) : 0);
            // Should the commit fail with its outcome unknown, the next one gives these back.
            unstarted.addAll(claims);
            Map<String, J> jobs = claims.isEmpty() ? Map.of() : work.load(tx, claims);
            return claims.stream()
                    .map(claim -> new Job<>(claim, requireNonNull(jobs.get(claim.id()))))
                    .toList();
        });
    }

    private void record(Tx tx) {
        if (!unrecorded.isEmpty()) {
            Set<Claim> held =
                    queue.leases.end(tx, unrecorded.stream().map(Done::claim).toList());
            work.finish(
                    tx,
                    unrecorded.stream()
                            .map(done -> new Work.Report<>(
                                    done.claim(), done.job(), done.result(), !held.contains(done.claim())))
                            .toList());
        }
    }

    private List<Claim> claim(Tx tx, int free) {

        List<Claim> claims = new ArrayList<>();
        for (String lane : work.lanes()) {
            // The mark goes before the query, so that a signal which arrives during it is kept.
            if (claims.size() < free && lanesWithWork.remove(lane)) {
                unmarked.add(lane);
                claims.addAll(queue.leases.claim(tx, lane, free - claims.size(), holder, queue.lease));
                if (claims.size() == free) {
                    lanesWithWork.add(lane);
                }
            }
        }
        return claims;
    }

    private void begin(Job<J> job, CountDownLatch calls) {
        Claim claim = job.claim();
        // After a stall since the claim, another node may be about to take the work over.
        if (queue.clock.millis() >= claim.heldUntil() - queue.lease.toMillis() / 3) {
            unstarted.add(claim);
            return;
        }
        work.start(job.job()).thenAccept(result -> {
            arrived.add(new Done<>(claim, job.job(), result));
            calls.countDown();
            loop.wake();
        });
        // Only now: if the start throws, no result will come, and the lease must be left to lapse.
        inFlight.add(claim);
    }
}
