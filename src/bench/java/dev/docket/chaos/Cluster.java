package dev.docket.chaos;

import dev.docket.support.Api;
import dev.docket.support.Database;
import dev.docket.support.Node;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The nodes. Each has a seat, in which one process follows another. */
final class Cluster implements AutoCloseable {
    // Every time limit of a run follows from this. A JVM that has just started beside three others can take seconds
    // over its first send.
    static final long LEASE_MILLIS = Node.isNative() ? 4000 : 8000;
    static final int CONCURRENCY = 64;
    static final int RESENDS = 2;

    private static final long PROVIDER_TIMEOUT_MILLIS = LEASE_MILLIS / 2;

    // Shorter than a freeze, so that a repeat on another node races with the call that the frozen one still holds.
    private static final Duration CALLERS_PATIENCE = Duration.ofSeconds(3);

    private final Database database;
    private final Map<String, String> common;
    private final Ledger ledger;
    private final List<Seat> seats = new CopyOnWriteArrayList<>();
    private final AtomicInteger processes = new AtomicInteger();

    Cluster(Database database, Map<String, String> common, Ledger ledger) {
        this.database = database;
        this.common = common;
        this.ledger = ledger;
    }

    /** Launches a node, without waiting for it. */
    Seat add(String roles, Map<String, String> settings) {
        Seat seat = new Seat(roles, settings);
        seat.launch();
        seats.add(seat);
        return seat;
    }

    void remove(Seat seat) {
        seats.remove(seat);
    }

    void awaitReady() {
        seats.forEach(Seat::awaitReady);
    }

    List<Seat> all() {
        return List.copyOf(seats);
    }

    List<Seat> with(String role) {
        return seats.stream().filter(seat -> seat.roles.contains(role)).toList();
    }

    @Override
    public void close() {
        seats.forEach(seat -> seat.node.close());
    }

    final class Seat {
        private final String roles;
        private final Map<String, String> settings;
        private volatile Node node;
        private volatile String process;

        private Seat(String roles, Map<String, String> settings) {
            this.roles = roles;
            this.settings = settings;
        }

        String process() {
            return process;
        }

        Api api() {
            return new Api(URI.create(node.url())).withKey(Node.KEY).within(CALLERS_PATIENCE);
        }

        void launch() {
            process = "P" + processes.incrementAndGet();
            node = QuickStart.node(database)
                    .set("DOCKET_ROLES", roles)
                    .set("DOCKET_LEASE", Time.duration(LEASE_MILLIS))
                    .set("DOCKET_WEBHOOKS_ALLOW_PRIVATE", "true")
                    .set("DOCKET_PROVIDERS_MOCK_TYPE", "http")
                    .set("DOCKET_PROVIDERS_MOCK_FROM", process)
                    .set("DOCKET_PROVIDERS_MOCK_TIMEOUT", Time.duration(PROVIDER_TIMEOUT_MILLIS))
                    .set("DOCKET_PROVIDERS_MOCK_CONCURRENCY", String.valueOf(CONCURRENCY))
                    .set("DOCKET_PROVIDERS_MOCK_RESENDS", String.valueOf(RESENDS))
                    .set(common)
                    .set(settings)
                    .launch();
        }

        void awaitReady() {
            node.awaitReady();
        }

        void kill() {
            long from = Time.now();
            checkAlive();
            node.close();
            ledger.interrupted(process, Ledger.Interruption.Kind.KILL, from);
        }

        void freeze(long millis) {
            long from = Time.now();
            node.freeze();
            Time.pass(millis);
            node.thaw();
            ledger.interrupted(process, Ledger.Interruption.Kind.FREEZE, from);
        }

        void stop() {
            long from = Time.now();
            checkAlive();
            int code = node.stop();
            ledger.check(Rule.ORDERLY_STOP, code == 0 || code == 143, "%s stopped with code %d", this, code);
            node.close();
            ledger.interrupted(process, Ledger.Interruption.Kind.STOP, from);
        }

        void checkAlive() {
            ledger.check(Rule.RESUMES, node.isAlive(), "%s has exited by itself", this);
        }

        @Override
        public String toString() {
            return roles + " " + process + " (port " + node.port() + ")";
        }
    }
}
