package dev.docket.webhook;

import dev.docket.api.Listing;
import dev.docket.api.Page;
import dev.docket.api.Problem;
import dev.docket.store.Database;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an operator does with deliveries: looks at them, and sends them again. */
@Singleton
public class Deliveries {
    private static final int BATCH = 500;

    private final Database database;
    private final Outbox outbox;

    @Inject
    Deliveries(Database database, Outbox outbox) {
        this.database = database;
        this.outbox = outbox;
    }

    public Page<DeliveryView> list(String webhookId, Listing listing, @Nullable DeliveryStatus status) {
        listing.where("e.webhookId =", Webhooks.find(webhookId).id);
        listing.where("e.state.status =", status);
        listing.along(status == null ? "delivery_by_webhook" : "delivery_by_status");
        return listing.fetch("select e from Delivery e", Delivery.class, delivery -> delivery.id)
                .map(deliveries -> deliveries.stream().map(DeliveryView::of).toList());
    }

    public DeliveryView get(String webhookId, String id) {
        return DeliveryView.of(within(webhookId, Delivery.<Delivery>findByIdOptional(id)));
    }

    /** Starts the schedule afresh, under the same id. */
    public DeliveryView redeliver(String webhookId, String id) {
        return database.write(tx -> {
            Delivery delivery = within(
                    webhookId, DeliveryRows.lock(tx, List.of(id)).stream().findFirst());
            requireEnabled(webhookId);
            if (delivery.state.isPending() && !outbox.withdraw(tx, delivery)) {
                throw Problem.conflict("sending_has_begun", "The delivery is being attempted just now.");
            }
            restart(tx, List.of(delivery));
            return DeliveryView.of(DeliveryRows.load(tx, List.of(id)).getFirst());
        });
    }

    /** Returns how many there were. It goes once through the ids, so those that fail again meanwhile stay failed. */
    public int redeliverFailed(String webhookId) {
        requireEnabled(webhookId);
        int count = 0;
        for (List<String> ids = failed(webhookId, ""); !ids.isEmpty(); ids = failed(webhookId, ids.getLast())) {
            List<String> batch = ids;
            count += database.write(tx -> restart(
                    tx,
                    DeliveryRows.lock(tx, batch).stream()
                            .filter(delivery -> delivery.state.status() == DeliveryStatus.FAILED)
                            .toList()));
        }
        return count;
    }

    private List<String> failed(String webhookId, String after) {
        return database.read(sql -> sql.list(
                "select id from " + sql.flavor().byIndex("delivery", "delivery_by_status")
                        + " where webhook_id = ? and status = ? and id > ? order by id limit ?",
                row -> row.getString(1),
                webhookId,
                DeliveryStatus.FAILED,
                after,
                BATCH));
    }

    private int restart(Tx tx, List<Delivery> deliveries) {
        outbox.apply(
                tx,
                deliveries.stream()
                        .map(delivery -> new Outbox.Change(delivery, DeliveryState.begin(tx.now())))
                        .toList());
        return deliveries.size();
    }

    private static Delivery within(String webhookId, Optional<Delivery> found) {
        return found.filter(delivery -> delivery.webhookId.equals(webhookId))
                .orElseThrow(() -> Problem.notFound("delivery"));
    }

    private static void requireEnabled(String webhookId) {
        if (!Webhooks.find(webhookId).enabled) {
            throw Problem.conflict("webhook_disabled", "The webhook is disabled. Enable it first.");
        }
    }
}
