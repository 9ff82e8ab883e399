package dev.docket.queue;

import dev.docket.config.NodeSettings;
import dev.docket.delay.Wakeups;
import dev.docket.store.Database;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;

/** Makes dispatchers, and holds what they all need. */
@Singleton
public class Queue {
    final Database database;
    final Leases leases;
    final Wakeups wakeups;

    final Clock clock;
    final Duration lease;

    @Inject
    Queue(Database database, Leases leases, Wakeups wakeups, Clock clock, NodeSettings node) {
        this.database = database;
        this.leases = leases;
        this.wakeups = wakeups;

        this.clock = clock;
        this.lease = node.lease();
    }

    /** The holder's name is stored with each lease, for whoever has to rescue it. */
    public <J, R> Dispatcher<J, R> dispatcher(String holder, Work<J, R> work) {
        return new Dispatcher<>(this, holder, work);
    }
}
