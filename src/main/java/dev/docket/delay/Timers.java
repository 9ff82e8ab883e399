package dev.docket.delay;

import dev.docket.store.Loop;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import io.vertx.core.Future;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Sets and cancels timers. SQL holds them all; an entry in Redis that SQL does not confirm does nothing. */
@Singleton
public class Timers {
    /** Followed by a time, this wake-up says that a timer is due then. */
    static final String WAKEUP = "timer@";

    private final TimerSet set;
    private final Wakeups wakeups;
    private final Clock clock;

    @Inject
    Timers(TimerSet set, Wakeups wakeups, Clock clock) {
        this.set = set;
        this.wakeups = wakeups;
        this.clock = clock;
    }

    public void set(Tx tx, List<Timer> timers) {
        if (!timers.isEmpty()) {
            tx.batch(
                    "insert into timer (" + Timer.COLUMNS + ") values (?,?,?)",
                    timers,
                    timer -> Sql.row(timer.id(), timer.topic(), timer.dueAt()));
            tx.afterCommit(() -> announce(timers));
        }
    }

    /** Returns whether the timer was still there. */
    public boolean cancel(Tx tx, String id) {
        return tx.deleteByIds("timer", List.of(id)) == 1;
    }

    /** Returns those that were still there. */
    public Set<String> cancel(Tx tx, List<String> ids) {
        Set<String> found = new HashSet<>(tx.lock("timer", "id", ids));
        tx.deleteByIds("timer", found);
        return found;
    }

    /** Does not wait for a timer that is firing, whose observer may be waiting for the caller's locks. */
    public void cancelUnlessFiring(Tx tx, List<String> ids) {
        tx.deleteByIds("timer", tx.lockUnlessTaken("timer", "id", ids));
    }

    /** When the next timer is due, or {@link Loop#IDLE} if there is none. */
    public long next(Sql sql) {
        return sql.first("select due_at from timer order by due_at limit 1", row -> row.getLong(1))
                .orElse(Loop.IDLE);
    }

    private void announce(List<Timer> timers) {
        // Further than any fill has reached, so that a timer is either added here or seen by a later fill.
        long reach = clock.millis() + TimerSet.HORIZON_MILLIS * 3 / 2;
        List<Timer> near =
                timers.stream().filter(timer -> timer.dueAt() <= reach).toList();
        near.stream()
                .mapToLong(Timer::dueAt)
                .min()
                .ifPresent(first ->
                        Future.fromCompletionStage(set.add(near)).onComplete(added -> wakeups.signal(WAKEUP + first)));
    }
}
