package dev.docket.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.provider.Report;
import dev.docket.queue.Claim;
import dev.docket.queue.Work;
import dev.docket.store.Tx;
import io.quarkus.logging.Log;
import io.vertx.core.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ThreadLocalRandom;

/** Delivers one webhook's lane, with slots and connections of its own, so that its troubles stay its own. */
final class Courier implements Work<Optional<Courier.Parcel>, Result> {
    record Endpoint(String url, Target target, String secret, boolean enabled) {}

    /** A job is empty if its webhook has been deleted. */
    record Parcel(Endpoint endpoint, Delivery delivery) {}

    private final String webhookId;
    private final List<String> lanes;
    private final Couriers shared;
    private final Context context;
    private final Connector connector;
    private final Pace pace;
    private volatile long usedAt = System.nanoTime();

    Courier(String webhookId, Couriers shared, Context context) {
        this.webhookId = webhookId;
        this.shared = shared;
        this.context = context;
        lanes = List.of(Webhook.lane(webhookId));
        connector = new Connector(context, shared.resolver, shared.settings);
        pace = new Pace(shared.settings.concurrency);
    }

    @Override
    public List<String> lanes() {
        return lanes;
    }

    @Override
    public int capacity(long now) {
        return pace.capacity(now);
    }

    @Override
    public long resumesAt(long now) {
        return pace.resumesAt(now);
    }

    @Override
    public Map<String, Optional<Parcel>> load(Tx tx, List<Claim> claims) {
        Map<String, Optional<Parcel>> jobs = new HashMap<>();
        claims.forEach(claim -> jobs.put(claim.id(), Optional.empty()));
        tx.first(
                        "select url, secret, enabled from webhook where id = ?",
                        row -> new Endpoint(
                                row.getString(1), Target.parse(row.getString(1)), row.getString(2), row.getBoolean(3)),
                        webhookId)
                .ifPresent(endpoint -> DeliveryRows.load(tx, jobs.keySet())
                        .forEach(delivery -> jobs.put(delivery.id, Optional.of(new Parcel(endpoint, delivery)))));
        return jobs;
    }

    @Override
    public CompletionStage<Result> start(Optional<Parcel> job) {
        usedAt = System.nanoTime();
        return job.filter(parcel -> parcel.endpoint().enabled())
                .map(this::post)
                .orElseGet(() -> CompletableFuture.completedFuture(Result.DISABLED))
                .thenApply(result -> {
                    pace.note(result, shared.clock.millis());
                    return result;
                });
    }

    private CompletableFuture<Result> post(Parcel parcel) {
        String id = parcel.delivery().id;
        byte[] body = parcel.delivery().body.getBytes(UTF_8);
        long seconds = shared.clock.instant().getEpochSecond();
        Map<String, String> headers = Map.of(
                "Content-Type",
                "application/json",
                "User-Agent",
                "Docket",
                "webhook-id",
                id,
                "webhook-timestamp",
                Long.toString(seconds),
                "webhook-signature",
                Signature.of(parcel.endpoint().secret(), id, seconds, body));
        CompletableFuture<Result> result = new CompletableFuture<>();
        context.runOnContext(nothing -> new Post(context.owner(), result)
                .make(() -> connector.open(parcel.endpoint().target()), headers, body, shared.settings.timeout));
        return result.thenApply(shared::count);
    }

    @Override
    public void finish(Tx tx, List<Report<Optional<Parcel>, Result>> reports) {
        List<Outbox.Change> changes = new ArrayList<>();
        List<String> orphans = new ArrayList<>();
        for (Report<Optional<Parcel>, Result> report : reports) {
            if (!report.late()) {
                report.job()
                        .ifPresentOrElse(
                                parcel -> changes.add(step(tx, parcel, report.claim(), report.result())),
                                () -> orphans.add(report.claim().id()));
            }
        }
        shared.outbox.apply(tx, changes);
        tx.deleteByIds("delivery", orphans);
    }

    private Outbox.Change step(Tx tx, Parcel parcel, Claim claim, Result result) {
        // An answer from an address that the webhook has since left says nothing about the new one.
        if (result.isGone()
                && tx.update(
                                "update webhook set enabled = false where id = ? and url = ? and enabled",
                                webhookId,
                                parcel.endpoint().url())
                        == 1) {
            tx.afterCommit(() -> Log.warnf("Webhook %s answered 410 and is disabled", webhookId));
        }
        Delivery delivery = parcel.delivery();
        return new Outbox.Change(
                delivery,
                delivery.state.attempted(
                        result, tx.now(), ThreadLocalRandom.current().nextDouble()),
                new DeliveryAttempt(Instant.ofEpochMilli(claim.claimedAt()), result.status(), result.error())
                        .appendedTo(delivery.attempts));
    }

    boolean isIdleFor(Duration time) {
        return System.nanoTime() - usedAt > time.toNanos();
    }

    void close() {
        connector.close();
    }
}
