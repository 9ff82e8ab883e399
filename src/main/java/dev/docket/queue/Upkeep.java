package dev.docket.queue;

import dev.docket.config.NodeSettings;
import dev.docket.delay.Wakeups;
import dev.docket.store.Database;
import dev.docket.store.Fault;
import dev.docket.store.Loop;
import dev.docket.store.Service;
import dev.docket.store.Store;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;

/** Each second: wakes the lanes whose signal was lost, rescues lapsed leases, and expires what waited too long. */
@Singleton
public class Upkeep implements Service {
    private static final int MOST_LAPSED = 500;
    private static final int TICKETS_PER_TRANSACTION = 1000;
    private static final int LEASES_PER_TRANSACTION = TICKETS_PER_TRANSACTION / Bundle.LARGEST;

    private final Database database;
    private final Store store;
    private final Lanes lanes;
    private final Leases leases;
    private final Wakeups wakeups;
    private final Event<LeasesLapsed> lapsed;
    private final Event<TicketsExpired> expired;
    private final NodeSettings node;
    private final Clock clock;
    private final Loop loop;
    private boolean outage;
    private long rescueFrom;

    @Inject
    Upkeep(
            Database database,
            Store store,
            Lanes lanes,
            Leases leases,
            Wakeups wakeups,
            Event<LeasesLapsed> lapsed,
            Event<TicketsExpired> expired,
            NodeSettings node,
            Clock clock) {
        this.database = database;
        this.store = store;
        this.lanes = lanes;
        this.leases = leases;
        this.wakeups = wakeups;
        this.lapsed = lapsed;
        this.expired = expired;
        this.node = node;
        this.clock = clock;
        this.loop = new Loop("upkeep", clock, this::step);
    }

    @Override
    public Stage stage() {
        return Stage.INTAKE;
    }

    @Override
    public void start(String installation) {
        if (node.works()) {
            outage = store.waited();
            loop.start();
        }
    }

    @Override
    public void stop() {
        loop.stop();
    }

    @Scheduled(every = "1s")
    void tick() {
        loop.wake();
    }

    private long step() {
        try {
            long asked = System.nanoTime();
            database.read(lanes::heads).keySet().forEach(wakeups::signalHere);
            List<String> candidates = database.read(sql -> leases.lapsed(sql, clock.millis(), MOST_LAPSED));
            // Owners could not renew while the database was away or frozen, so they get one lease to report.
            if (outage || System.nanoTime() - asked > node.lease().toNanos() / 2) {
                outage = false;
                rescueFrom = clock.millis() + node.lease().toMillis();
            }
            int rescued = clock.millis() < rescueFrom ? 0 : rescue(candidates);
            boolean moreLapsed = rescued > 0 && candidates.size() == MOST_LAPSED;
            return expire() >= TICKETS_PER_TRANSACTION || moreLapsed ? Loop.AT_ONCE : Loop.IDLE;
        } catch (RuntimeException e) {
            outage |= Fault.of(e) == Fault.OUTAGE;
            throw e;
        }
    }

    private int rescue(List<String> candidates) {
        int rescued = 0;
        for (int from = 0; from < candidates.size(); from += LEASES_PER_TRANSACTION) {
            List<String> tokens = candidates.subList(from, Math.min(candidates.size(), from + LEASES_PER_TRANSACTION));
            rescued += database.write(tx -> {
                List<Claim> claims = leases.endLapsed(tx, tokens);
                lapsed.fire(new LeasesLapsed(tx, claims));
                return claims.size();
            });
        }
        return rescued;
    }

    private int expire() {
        // Looking first keeps an idle node from taking SQLite's write lock.
        if (!database.read(sql -> lanes.anyExpired(sql, clock.millis()))) {
            return 0;
        }
        return database.write(tx -> {
            List<Ticket> tickets = lanes.takeExpired(tx, TICKETS_PER_TRANSACTION);
            expired.fire(new TicketsExpired(tx, tickets));
            return tickets.size();
        });
    }
}
