package dev.docket.message;

import dev.docket.queue.Lanes;
import dev.docket.queue.Ticket;
import dev.docket.store.Counters;
import dev.docket.store.Database;
import dev.docket.store.Loop;
import dev.docket.store.Sql;
import dev.docket.store.Store;
import io.quarkus.logging.Log;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** The {@code drain} command: watches the sending until there is none left to wait for. */
@Singleton
public class Drain {
    private static final long LOOK_AHEAD_MILLIS = 60_000;
    private static final long PATIENCE_MILLIS = 10_000;
    // Longer than it takes one message that is always turned away to back off beyond the look-ahead.
    private static final long PATIENCE_WHEN_BUSY_MILLIS = 150_000;
    private static final long POLL_MILLIS = 50;
    private static final long REPORT_MILLIS = 2000;

    private final Store store;
    private final Database database;
    private final Dispatch dispatch;
    private final MessageQueries queries;
    private final Routing routing;
    private final Lanes ready;
    private final CampaignLink campaigns;
    private final Clock clock;

    @Inject
    Drain(
            Store store,
            Database database,
            Dispatch dispatch,
            MessageQueries queries,
            Routing routing,
            Lanes ready,
            CampaignLink campaigns,
            Clock clock) {
        this.campaigns = campaigns;
        this.routing = routing;
        this.ready = ready;
        this.store = store;
        this.database = database;
        this.dispatch = dispatch;
        this.queries = queries;
        this.clock = clock;
    }

    /** Returns the exit code. */
    public int run(BooleanSupplier stopping) throws InterruptedException {
        if (dispatch.carriers().isEmpty()) {
            return fail("No provider is set");
        }
        long reachedAt = clock.millis();
        long reportAt = 0;
        for (; !stopping.getAsBoolean(); Thread.sleep(POLL_MILLIS)) {
            long now = clock.millis();
            try {
                if (store.isOpen()) {
                    boolean done = !workRemains(now);
                    reachedAt = now;
                    if (done || now >= reportAt) {
                        report(done ? "Drained" : "Draining");
                        reportAt = now + REPORT_MILLIS;
                    }
                    if (done) {
                        return nothingWorked() ? fail("No provider took any message") : succeed();
                    }
                }
            } catch (Sql.Failure e) {
                Log.debug("The database did not answer; the workers report that", e);
            }
            if (now - reachedAt > LOOK_AHEAD_MILLIS) {
                return fail("The database has not answered for a minute");
            }
            if (dispatch.carriers().stream().allMatch(carrier -> isDown(carrier, now))) {
                return fail(dispatch.carriers().stream()
                        .map(carrier -> carrier.name() + (carrier.isPaused() ? " is paused" : " keeps failing"))
                        .collect(Collectors.joining(", ", "No provider works: ", "")));
            }
        }
        return fail("Stopped before the end");
    }

    private static boolean isDown(Carrier carrier, long now) {
        return carrier.isPaused()
                || carrier.breaker.failingSince()
                        < now - (carrier.breaker.isDown() ? PATIENCE_MILLIS : PATIENCE_WHEN_BUSY_MILLIS);
    }

    private boolean nothingWorked() {
        return dispatch.carriers().stream().anyMatch(carrier -> carrier.breaker.failingSince() != Loop.IDLE)
                && dispatch.carriers().stream().noneMatch(carrier -> carrier.breaker.hasWorked());
    }

    // One statement sees one moment, so a message that moves from table to table is not missed.
    private boolean workRemains(long now) {
        List<Carrier> working = dispatch.carriers().stream()
                .filter(carrier -> !isDown(carrier, now))
                .toList();
        if (working.isEmpty() || campaigns.feedsBy(now + LOOK_AHEAD_MILLIS)) {
            return true;
        }
        database.read(ready::heads).keySet().forEach(routing::learn);
        List<String> names = working.stream().map(Carrier::name).toList();
        List<String> lanes = working.stream()
                .flatMap(carrier -> routing.within(carrier).stream())
                .toList();
        String query = "select exists (select 1 from lease where lane" + Sql.in(lanes) + ")"
                + " or exists (select 1 from ready where lane" + Sql.in(lanes) + ")"
                + " or exists (select 1 from timer t join message m on m.id = t.id"
                + " where t.due_at <= ? and (m.provider is null or m.provider" + Sql.in(names) + "))";
        return database.read(
                        sql -> sql.first(query, row -> row.getBoolean(1), lanes, lanes, now + LOOK_AHEAD_MILLIS, names))
                .orElseThrow();
    }

    private void report(String phase) {
        Map<MessageStatus, Long> totals = queries.totals(database.read(Counters::read));
        Log.infof(
                "%s: %s",
                phase,
                totals.entrySet().stream()
                        .filter(total -> total.getValue() > 0 || total.getKey() == MessageStatus.QUEUED)
                        .map(total -> total.getValue() + " " + total.getKey().label())
                        .collect(Collectors.joining(", ")));
    }

    private int succeed() {
        List<String> stranded = database.read(ready::heads).keySet().stream()
                .filter(lane -> Ticket.topicOf(lane).equals(Kind.TOPIC))
                .toList();
        if (!stranded.isEmpty()) {
            Log.warnf(
                    "Messages stay queued that have only just come, or that no working provider here can carry: %s",
                    String.join(", ", stranded));
        }
        return 0;
    }

    private static int fail(String why) {
        Log.errorf("%s. Messages that were not sent stay queued.", why);
        return 1;
    }
}
