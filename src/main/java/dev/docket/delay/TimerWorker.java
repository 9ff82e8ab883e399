package dev.docket.delay;

import dev.docket.config.NodeSettings;
import dev.docket.store.Database;
import dev.docket.store.Loop;
import dev.docket.store.Service;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.logging.Log;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Fires timers when they are due: from Redis when it is there, and from SQL for whatever Redis does not have. */
@Singleton
public class TimerWorker implements Service {
    private static final int BATCH = 500;
    private static final int FILL_PAGE = 2000;
    private static final long OVERDUE_MILLIS = 100;

    private final Database database;
    private final Timers timers;
    private final TimerSet set;
    private final Wakeups wakeups;
    private final Event<TimersDue> due;
    private final Clock clock;
    private final NodeSettings node;
    private final io.micrometer.core.instrument.Timer lateness;
    private final Loop loop;
    private final AtomicBoolean sweepWanted = new AtomicBoolean(true);
    private volatile boolean running;

    @Inject
    TimerWorker(
            Database database,
            Timers timers,
            TimerSet set,
            Wakeups wakeups,
            Event<TimersDue> due,
            Clock clock,
            NodeSettings node,
            MeterRegistry metrics) {
        this.database = database;
        this.timers = timers;
        this.set = set;
        this.wakeups = wakeups;
        this.due = due;
        this.clock = clock;
        this.node = node;
        this.loop = new Loop("timers", clock, this::step);
        this.lateness = io.micrometer.core.instrument.Timer.builder("docket.timer.lateness")
                .description("From a timer's due time until its work was ready")
                .serviceLevelObjectives(IntStream.of(5, 10, 20, 50, 100, 500, 2000, 10_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(metrics);
    }

    @Override
    public Stage stage() {
        return Stage.WORKERS;
    }

    @Override
    public void start(String installation) {
        if (node.works()) {
            wakeups.listen(subject -> {
                if (subject.startsWith(Timers.WAKEUP)) {
                    loop.wakeAt(Long.parseLong(subject.substring(Timers.WAKEUP.length())));
                }
            });
            running = true;
            loop.start();
        }
    }

    @Override
    public void stop() {
        running = false;
        loop.stop();
    }

    @Scheduled(every = "1s")
    void sweep() {
        sweepWanted.set(true);
        loop.wake();
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void fillRedis() {
        try {
            if (running && set.fill(clock.millis(), this::page)) {
                loop.wake();
            }
        } catch (Sql.Failure e) {
            Log.debug("Redis was not filled; the loop reports database failures", e);
        }
    }

    private List<Timer> page(long dueAt, String id, long until) {
        return database.read(sql -> sql.list(
                "select " + Timer.COLUMNS + " from " + sql.flavor().byIndex("timer", "timer_by_time")
                        + " where due_at >= ? and (due_at > ? or id > ?) and due_at <= ? order by due_at, id limit ?",
                Timer::read,
                dueAt,
                dueAt,
                id,
                until,
                FILL_PAGE));
    }

    private long step() {
        Optional<TimerSet.Popped> popped = set.pop(clock.millis(), BATCH);
        if (popped.isEmpty()) {
            return fireFromSql(0);
        }
        List<String> ids = popped.get().ids();
        if (!ids.isEmpty()) {
            // A stale entry of a rescheduled timer fails the test of its time, and the new entry has replaced it.
            fire(tx -> tx.byKeys(Timer.COLUMNS, "timer", "id", ids, tx.flavor().forUpdate(), Timer::read).stream()
                    .filter(timer -> timer.dueAt() <= tx.now())
                    .toList());
        }
        long next = popped.get().next();
        if (sweepWanted.getAndSet(false) && fireFromSql(OVERDUE_MILLIS) == Loop.AT_ONCE) {
            sweepWanted.set(true);
            return Loop.AT_ONCE;
        }
        return next;
    }

    /** Fires a batch of the timers that are at least this late, and returns when to look again. */
    private long fireFromSql(long late) {
        long next = database.read(timers::next);
        if (next > clock.millis() - late) {
            return next;
        }
        int fired = fire(tx -> tx.list(
                "select " + Timer.COLUMNS + " from " + tx.flavor().byIndex("timer", "timer_by_time")
                        + " where due_at <= ? order by due_at limit ?"
                        + tx.flavor().skipLocked(),
                Timer::read,
                tx.now(),
                BATCH));
        // None means that another node has them in hand.
        return fired > 0 ? Loop.AT_ONCE : clock.millis() + 10;
    }

    private int fire(Function<Tx, List<Timer>> lock) {
        List<Timer> fired = database.write(tx -> {
            List<Timer> found = lock.apply(tx);
            if (!found.isEmpty()) {
                tx.deleteByIds("timer", found.stream().map(Timer::id).toList());
                due.fire(new TimersDue(tx, found));
            }
            return found;
        });
        long now = clock.millis();
        fired.forEach(timer -> lateness.record(now - timer.dueAt(), TimeUnit.MILLISECONDS));
        return fired.size();
    }
}
