package dev.docket.webhook;

import static dev.docket.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.api.News;
import dev.docket.queue.Lanes;
import dev.docket.queue.Leases;
import dev.docket.queue.Ticket;
import dev.docket.queue.TicketsExpired;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import dev.docket.store.Tx;
import dev.docket.support.Receiver;
import dev.docket.support.StillClock;
import dev.docket.support.TestClock;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** This node refuses private addresses, so each attempt on the receiver fails without reaching it. */
@QuarkusTest
@TestProfile(StillClock.class)
class OutboxTest {
    @Inject
    Database database;

    @Inject
    Event<News> news;

    @Inject
    Webhooks webhooks;

    @Inject
    Outbox outbox;

    @Inject
    Couriers couriers;

    @Inject
    Lanes lanes;

    @Inject
    Leases leases;

    @Inject
    Ids ids;

    @Inject
    TestClock clock;

    private Receiver receiver;
    private String webhook;

    // Stored directly, as if its name had led to a public address when it was created.
    @BeforeEach
    void subscribe() throws IOException {
        receiver = new Receiver();
        webhook = ids.next();
        database.run(tx -> tx.update(
                "insert into webhook values (?,?,?,?,true,?)",
                webhook,
                "http://localhost:" + receiver.port(),
                "order.ready",
                Signature.newSecret(new SecureRandom()),
                tx.now()));
        webhooks.change(webhook, new WebhookRequest(null, null, true));
    }

    @AfterEach
    void unsubscribe() {
        webhooks.delete(webhook);
        receiver.close();
        assertThat(deliveries()).isEmpty();
        assertThat(receiver.calls()).isEmpty();
    }

    @Test
    void loopbackIsRefusedByDefaultWhenAWebhookIsCreated() {
        for (String host : List.of("127.0.0.1", "LOCALHOST", "[::1]", "[::ffff:127.0.0.1]")) {
            assertThatThrownBy(() -> webhooks.create(
                            new WebhookRequest("http://" + host + ":" + receiver.port(), List.of("*"), false)))
                    .hasMessageContaining("DOCKET_WEBHOOKS_ALLOW_PRIVATE");
        }
    }

    @Test
    void aChangeThatIsRolledBackIsNotDeliveredAndOneThatNobodyWantsIsNotRendered() {
        assertThatThrownBy(() -> database.run(tx -> {
                    announce(tx);
                    throw new IllegalStateException("rolled back");
                }))
                .hasMessage("rolled back");
        database.run(tx -> news.fire(new News(tx, List.of(new News.Item("order.created", () -> {
            throw new AssertionError("Nobody asked for this");
        })))));

        assertThat(deliveries()).isEmpty();
    }

    @Test
    void aFailureIsRetriedOnTheScheduleEvenAfterItsCourierHasRetired() {
        database.run(this::announce);
        awaitAttempts(1);
        assertThat(deliveries().get(0).attempts().get(0).error()).contains("private address");
        assertThat(deliveries().get(0).nextAttemptAt())
                .isBetween(clock.instant().plusSeconds(4), clock.instant().plusSeconds(5));

        couriers.retire(courier -> true);
        clock.advance(Duration.ofSeconds(5));

        awaitAttempts(2);
        assertThat(deliveries().get(0).nextAttemptAt())
                .isBetween(clock.instant().plusSeconds(240), clock.instant().plusSeconds(300));
    }

    @Test
    void whatADeadNodeHadClaimedIsTakenOver() {
        database.run(tx -> {
            announce(tx);
            assertThat(leases.claim(tx, Webhook.lane(webhook), 1, "dead", Duration.ofSeconds(30)))
                    .hasSize(1);
        });

        clock.advance(Duration.ofSeconds(31));

        awaitAttempts(1);
    }

    @Test
    void whatWaitsInItsLaneForFourDaysFails() {
        database.run(tx -> {
            announce(tx);
            List<Ticket> tickets = lanes.take(tx, Webhook.lane(webhook), 1);
            assertThat(tickets.get(0).expiresAt())
                    .isEqualTo(tx.now() + Duration.ofDays(4).toMillis());
            outbox.expire(new TicketsExpired(tx, tickets));
        });

        assertThat(deliveries()).extracting(DeliveryView::status).containsExactly(DeliveryStatus.FAILED);
    }

    private void announce(Tx tx) {
        news.fire(new News(tx, List.of(new News.Item("order.ready", () -> Map.of("id", "1")))));
    }

    private void awaitAttempts(int count) {
        eventually(() -> assertThat(deliveries().get(0).attempts()).hasSize(count));
    }

    private List<DeliveryView> deliveries() {
        return database.write(tx ->
                DeliveryRows.load(
                                tx,
                                tx.list(
                                        "select id from delivery where webhook_id = ?",
                                        row -> row.getString(1),
                                        webhook))
                        .stream()
                        .map(DeliveryView::of)
                        .toList());
    }
}
