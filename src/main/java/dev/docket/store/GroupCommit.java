package dev.docket.store;

import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Lets concurrent requests share a transaction. A group is whatever arrived while the committing thread was busy, so a
 * lone request never waits for company.
 */
public final class GroupCommit<I, O> {
    private static final int GROUP_WEIGHT = 1000;
    private static final int WAITING_WEIGHT = 20_000;

    private record Request<I, O>(I input, int weight, CompletableFuture<O> answer) {}

    private final Database database;
    private final BiFunction<Tx, List<I>, List<O>> work;
    private final Loop loop;
    private final Loop helper;
    private final Deque<Request<I, O>> waiting = new ArrayDeque<>();
    private int waitingWeight;
    private boolean open = true;
    private boolean helped;

    /** The work returns one output for each input, in order. */
    public GroupCommit(String name, Database database, Clock clock, BiFunction<Tx, List<I>, List<O>> work) {
        this.database = database;
        this.work = work;
        this.loop = new Loop(name, clock, () -> commitNext(1));
        this.helper = new Loop(name + "-helper", clock, () -> commitNext(GROUP_WEIGHT));
    }

    public void start() {
        loop.start();
    }

    /** Lets a second thread commit while a whole group waits. Requests can then overtake those of the group before. */
    public synchronized void startHelper() {
        helped = true;
        helper.start();
    }

    /** The weight is about the number of small rows that the input makes. The answer comes after the commit. */
    public CompletableFuture<O> submit(I input, int weight) {
        CompletableFuture<O> answer = new CompletableFuture<>();
        synchronized (this) {
            if (!open) {
                throw new Unavailable("stopping", "This node is stopping. Nothing was stored.");
            }
            if (waitingWeight + weight > WAITING_WEIGHT) {
                throw new Unavailable("overloaded", "More is waiting than this node can store. Nothing was stored.");
            }
            waiting.add(new Request<>(input, weight, answer));
            waitingWeight += weight;
            if (helped && waitingWeight >= GROUP_WEIGHT) {
                helper.wake();
            }
        }
        loop.wake();
        return answer;
    }

    public void stop() {
        synchronized (this) {
            open = false;
        }
        helper.stop();
        loop.stop();
        long next = Loop.AT_ONCE;
        while (next != Loop.IDLE) {
            next = commitNext(1);
        }
    }

    private long commitNext(int leastWaiting) {
        List<Request<I, O>> group = takeIf(leastWaiting);
        if (group.isEmpty()) {
            return Loop.IDLE;
        }
        commit(group);
        return Loop.AT_ONCE;
    }

    private synchronized List<Request<I, O>> takeIf(int leastWaiting) {
        return waitingWeight < leastWaiting ? List.of() : take(GROUP_WEIGHT);
    }

    private synchronized List<Request<I, O>> take(int most) {
        List<Request<I, O>> group = new ArrayList<>();
        int weight = 0;
        while (!waiting.isEmpty()
                && (group.isEmpty() || weight + waiting.element().weight() <= most)) {
            weight += waiting.element().weight();
            group.add(waiting.remove());
        }
        waitingWeight -= weight;
        return group;
    }

    private void commit(List<Request<I, O>> group) {
        List<I> inputs = group.stream().map(Request::input).toList();
        List<O> outputs;
        try {
            outputs = database.write(tx -> work.apply(tx, inputs));
        } catch (RuntimeException e) {
            if (Fault.of(e) == Fault.OUTAGE) {
                // Those behind would each wait out the same timeout.
                group.forEach(request -> request.answer().completeExceptionally(e));
                take(WAITING_WEIGHT).forEach(request -> request.answer().completeExceptionally(e));
            } else if (group.size() == 1) {
                group.getFirst().answer().completeExceptionally(e);
            } else {
                // Halving finds the request at fault, and lets its neighbours through.
                commit(group.subList(0, group.size() / 2));
                commit(group.subList(group.size() / 2, group.size()));
            }
            return;
        }
        for (int i = 0; i < group.size(); i++) {
            group.get(i).answer().complete(outputs.get(i));
        }
    }
}
