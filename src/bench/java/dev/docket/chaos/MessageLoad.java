package dev.docket.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.chaos.Caller.Answer;
import dev.docket.chaos.Ledger.Sms;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Sends messages singly and in batches, some delayed and some short-lived, and cancels or moves a few. */
final class MessageLoad {
    static final int LONGEST_DELAY_MILLIS = 3000;

    // A node's reading of the database's time may lag by as long as an answer from it takes.
    private static final long CLOCK_LAG_MILLIS = 100;

    private static final Set<String> NOTHING_STORED = Set.of("overloaded", "stopping");

    private final Caller caller;
    private final Ledger ledger;
    private volatile List<Sms> latest = List.of();

    MessageLoad(Caller caller, Ledger ledger) {
        this.caller = caller;
        this.ledger = ledger;
    }

    /** The lightest part of the load, which {@link #start} adds to. */
    void trickle(Crowd crowd, double pace) {
        crowd.repeat(4, 25 * pace, this::sendUrgent);
    }

    void start(Crowd crowd, double pace) {
        crowd.repeat(4, 24 * pace, this::sendBatch);
        crowd.repeat(2, 15 * pace, this::sendWithoutKey);
        crowd.repeat(3, 25 * pace, this::meddle);
    }

    private void sendBatch(Random random) {
        List<Sms> batch = Stream.generate(() -> any(random))
                .limit(20 + random.nextInt(160))
                .toList();
        Object body = Map.of(
                "messages",
                batch.stream()
                        .map(sms -> body(sms, random.nextInt(5) == 0 ? "marketing" : "transactional"))
                        .toList());
        Answer answer = caller.create("/v1/messages/batch", body, batch.get(0).reference, random, 202);
        if (answer.is(202)) {
            List<JsonNode> items = answer.reply().items();
            for (int i = 0; i < batch.size(); i++) {
                acknowledge(batch.get(i), items.get(i), answer);
            }
            latest = batch;
        }
    }

    /** These go ahead of any backlog, so they show how late timers are. */
    private void sendUrgent(Random random) {
        Sms sms = enter(Numbers.among(Numbers.COUNT, random), 100 + random.nextInt(2000), 0);
        sms.urgent = true;
        Answer answer = caller.create("/v1/messages", body(sms, "otp"), sms.reference, random, 202);
        if (answer.is(202)) {
            acknowledge(sms, answer.reply().json(), answer);
        }
    }

    /** Sends a delayed message through this node, and returns its id. */
    String probe(Cluster.Seat seat) {
        Sms sms = enter(Numbers.nth(1), 50, 0);
        Answer answer = caller.insist(
                () -> seat,
                api -> api.with("Idempotency-Key", sms.reference).post("/v1/messages", body(sms, "otp")),
                202);
        acknowledge(sms, answer.reply().json(), answer);
        return sms.id;
    }

    private void sendWithoutKey(Random random) {
        Sms sms = any(random);
        long asked = Time.now();
        caller.once(api -> api.post("/v1/messages", body(sms, "transactional"))).ifPresent(reply -> {
            if (reply.status() == 202) {
                acknowledge(sms, reply.json(), new Answer(reply, asked, Time.now(), false));
            } else {
                sms.refused = reply.status() < 500
                        || NOTHING_STORED.contains(reply.json().path("code").asText());
            }
        });
    }

    private Sms any(Random random) {
        return enter(
                random.nextInt(200) == 0 ? Numbers.REFUSED : Numbers.among(Numbers.COUNT, random),
                random.nextInt(10) == 0 ? 1 + random.nextInt(LONGEST_DELAY_MILLIS) : 0,
                random.nextInt(20) == 0 ? 1000 + random.nextInt(1000) : 0);
    }

    private Sms enter(String to, long delay, long ttl) {
        Sms sms = new Sms(ledger.nextReference("m"), to, delay, ttl);
        sms.notBefore = Time.now() + delay - CLOCK_LAG_MILLIS;
        ledger.messages.add(sms);
        return sms;
    }

    private static Map<String, String> body(Sms sms, String kind) {
        Map<String, String> body =
                new HashMap<>(Map.of("to", sms.to, "text", sms.reference, "reference", sms.reference, "kind", kind));
        if (sms.delay > 0) {
            body.put("delay", Time.duration(sms.delay));
        }
        if (sms.ttl > 0) {
            body.put("ttl", Time.duration(sms.ttl));
        }
        return body;
    }

    private void acknowledge(Sms sms, JsonNode stored, Answer answer) {
        long sendAt = Time.of(stored.path("sendAt"));
        // Docket rounds a due time up to the millisecond, and the time of the answer is rounded down.
        long latestDue = answer.answered() + sms.delay + 1;
        ledger.check(
                Rule.ON_TIME,
                sendAt >= sms.notBefore && sendAt <= latestDue,
                "%s, with a delay of %d ms, is due %d ms after the call",
                sms.reference,
                sms.delay,
                sendAt - answer.asked());
        sms.notBefore = Math.max(sms.notBefore, sendAt);
        ledger.acknowledge(sms, stored.path("id").asText());
    }

    /** Takes on a message that is about to be sent, or one that waits for its timer. */
    private void meddle(Random random) {
        boolean delayed = random.nextInt(3) > 0;
        latest.stream()
                .filter(sms -> (sms.delay > 0) == delayed && sms.meddledWith.compareAndSet(false, true))
                .findFirst()
                .ifPresent(sms -> {
                    if (sms.ttl == 0 && random.nextInt(3) == 0) {
                        move(sms, Time.now() + random.nextInt(LONGEST_DELAY_MILLIS));
                    } else {
                        cancel(sms);
                    }
                });
    }

    private void cancel(Sms sms) {
        Answer answer = caller.insist(api -> api.post("/v1/messages/" + sms.id + "/cancel"), 200, 409);
        sms.cancelAsked = answer.is(200) || answer.inDoubt();
        if (answer.is(200)) {
            sms.cancelledAt = answer.answered();
        }
    }

    private void move(Sms sms, long to) {
        Object body = Map.of("sendAt", Instant.ofEpochMilli(to).toString());
        Answer answer = caller.insist(api -> api.patch("/v1/messages/" + sms.id, body), 200, 409);
        if (answer.is(200)) {
            sms.notBefore = to;
        } else if (answer.inDoubt()) {
            sms.notBefore = Math.min(sms.notBefore, to);
        }
    }
}
