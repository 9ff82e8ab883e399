package dev.docket.webhook;

import dev.docket.api.Json;
import dev.docket.api.News;
import dev.docket.delay.Timer;
import dev.docket.delay.Timers;
import dev.docket.delay.TimersDue;
import dev.docket.queue.Claim;
import dev.docket.queue.Lanes;
import dev.docket.queue.LeasesLapsed;
import dev.docket.queue.Ticket;
import dev.docket.queue.TicketsExpired;
import dev.docket.store.Ids;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Writes deliveries, and keeps their place in the queue and their timers in step with their state. */
@Singleton
class Outbox {
    /** A step of a delivery that is in no lane and has no timer just now. */
    record Change(Delivery delivery, DeliveryState after, String attempts) {
        Change(Delivery delivery, DeliveryState after) {
            this(delivery, after, delivery.attempts);
        }
    }

    @RegisterForReflection
    record Envelope(String type, Instant timestamp, Object data) {}

    private final Subscriptions subscriptions;
    private final Lanes lanes;
    private final Timers timers;
    private final Ids ids;

    @Inject
    Outbox(Subscriptions subscriptions, Lanes lanes, Timers timers, Ids ids) {
        this.subscriptions = subscriptions;
        this.lanes = lanes;
        this.timers = timers;
        this.ids = ids;
    }

    void write(@Observes News news) {
        Tx tx = news.tx();
        List<Subscriptions.Subscription> all = news.items().isEmpty() ? List.of() : subscriptions.current(tx);
        if (all.isEmpty()) {
            return;
        }
        List<Delivery> deliveries = new ArrayList<>();
        for (News.Item item : news.items()) {
            String body = null;
            for (Subscriptions.Subscription subscription : all) {
                if (subscription.events().include(item.type())) {
                    if (body == null) {
                        body = Json.write(new Envelope(
                                item.type(),
                                Instant.ofEpochMilli(tx.now()),
                                item.data().get()));
                    }
                    deliveries.add(new Delivery(ids.next(), subscription.webhookId(), item.type(), body, tx.now()));
                }
            }
        }
        DeliveryRows.insert(tx, deliveries);
        enqueue(tx, deliveries);
    }

    /** Takes a pending delivery out of the queue. False means that it is being attempted. */
    boolean withdraw(Tx tx, Delivery delivery) {
        // In the order that work moves, or a delivery could slip from the one to the other unseen.
        return timers.cancel(tx, delivery.id) || lanes.withdraw(tx, delivery.ticket(delivery.state));
    }

    void apply(Tx tx, List<Change> changes) {
        tx.updateAlike(
                "delivery",
                "set status = ?, failures = ?, due_at = ?, expires_at = ?, attempts = ?, updated_at = ? where",
                changes,
                change -> change.delivery().id,
                change -> Sql.row(
                        change.after().status(),
                        change.after().failures(),
                        change.after().dueAt(),
                        change.after().expiresAt(),
                        change.attempts(),
                        tx.now()));
        List<Ticket> ready = new ArrayList<>();
        List<Timer> later = new ArrayList<>();
        for (Change change : changes) {
            DeliveryState state = change.after();
            if (state.isPending() && state.dueAt() > tx.now()) {
                later.add(new Timer(change.delivery().id, Webhook.TOPIC, state.dueAt()));
            } else if (state.isPending()) {
                ready.add(change.delivery().ticket(state));
            }
        }
        lanes.addBundled(tx, ready);
        timers.set(tx, later);
    }

    void fire(@Observes TimersDue due) {
        enqueue(due.tx(), DeliveryRows.load(due.tx(), due.ids(Webhook.TOPIC)));
    }

    /** The endpoint may get a second copy, which it knows by its id. */
    void rescue(@Observes LeasesLapsed lapsed) {
        enqueue(
                lapsed.tx(),
                DeliveryRows.load(
                        lapsed.tx(),
                        lapsed.of(Webhook.TOPIC).stream().map(Claim::id).toList()));
    }

    void expire(@Observes TicketsExpired expired) {
        List<Delivery> deliveries = DeliveryRows.load(expired.tx(), expired.ids(Webhook.TOPIC));
        apply(
                expired.tx(),
                deliveries.stream()
                        .map(delivery -> new Change(delivery, delivery.state.giveUp()))
                        .toList());
    }

    private void enqueue(Tx tx, List<Delivery> deliveries) {
        lanes.addBundled(
                tx,
                deliveries.stream()
                        .map(delivery -> delivery.ticket(delivery.state))
                        .toList());
    }
}
