package dev.docket.message;

import dev.docket.delay.Timer;
import dev.docket.delay.Timers;
import dev.docket.queue.Lanes;
import dev.docket.queue.Ticket;
import dev.docket.store.Ids;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes messages, and keeps their place in the queue, their timers and the counters in step with their state. */
@Singleton
public class MessageLedger {
    /** A step of a message that is in no lane and has no timer just now. */
    record Change(Message message, Progress after) {}

    private final Lanes lanes;
    private final Timers timers;
    private final Ids ids;
    private final MessageNews news;
    private final Routing routing;

    @Inject
    MessageLedger(Lanes lanes, Timers timers, Ids ids, MessageNews news, Routing routing) {
        this.routing = routing;

        this.lanes = lanes;
        this.timers = timers;
        this.ids = ids;
        this.news = news;
    }

    /** Stores the messages as part of the caller's transaction. */
    public List<Message> create(Tx tx, List<Draft> drafts) {
        List<Message> messages = drafts.stream()
                .map(draft -> new Message(ids.next(), draft, routing.of(draft), tx.now()))
                .toList();
        if (!messages.isEmpty()) {
            MessageRows.insert(tx, messages);
            messages.forEach(message -> count(tx, message, message.progress, 1));
            place(
                    tx,
                    messages.stream()
                            .map(message -> new Change(message, message.progress))
                            .toList());
            news.created(tx, messages);
        }
        return messages;
    }

    Optional<Message> lock(Tx tx, String id) {
        return MessageRows.lock(tx, List.of(id)).stream().findFirst();
    }

    /** Takes a waiting message out of the queue. False means that it has been claimed. */
    boolean withdraw(Tx tx, Message message) {
        return !withdraw(tx, List.of(message)).isEmpty();
    }

    /** Takes waiting messages out of the queue, and returns those that had not been claimed. */
    List<Message> withdraw(Tx tx, List<Message> messages) {
        // In the order that work moves, or a message could slip from the one to the other unseen.
        Set<String> timed =
                timers.cancel(tx, messages.stream().map(message -> message.id).toList());
        Set<String> queued = lanes.withdraw(
                tx,
                messages.stream()
                        .filter(message -> !timed.contains(message.id))
                        .map(message -> message.ticket(message.progress))
                        .toList());
        return messages.stream()
                .filter(message -> timed.contains(message.id) || queued.contains(message.id))
                .toList();
    }

    void apply(Tx tx, List<Change> changes) {
        List<Change> retimed = new ArrayList<>();
        for (Change change : changes) {
            Progress before = change.message().progress;
            Progress after = change.after();
            count(tx, change.message(), before, -1);
            count(tx, change.message(), after, 1);

            if (before.dueAt() != after.dueAt() || before.expiresAt() != after.expiresAt()) {
                retimed.add(change);
            }
        }
        tx.updateAlike(
                "message",
                "set status = ?, reason = ?, attempts = ?, retries = ?, unknowns = ?, in_doubt = ?, failed_at = ?,"
                        + " parts_sent = ?, updated_at = ? where",
                changes,
                change -> change.message().id,
                change -> {
                    Progress after = change.after();
                    return Sql.row(
                            after.status(),
                            after.reason(),
                            after.attempts(),
                            after.retries(),
                            after.unknowns(),
                            after.inDoubt(),
                            after.failedAt(),
                            after.partsSent(),
                            tx.now());
                });
        tx.batch(
                "update message set send_at = ?, due_at = ?, expires_at = ? where id = ?",
                retimed,
                change -> Sql.row(
                        change.after().sendAt(),
                        change.after().dueAt(),
                        change.after().expiresAt(),
                        change.message().id));
        place(tx, changes);
        news.changed(tx, changes);
    }

    private static void count(Tx tx, Message message, Progress state, int change) {
        tx.count(state.status().counter(), change);
        if (message.campaign != null) {
            Tally.count(tx, message.campaign, state, change);
        }
    }

    private void place(Tx tx, List<Change> changes) {
        List<Ticket> ready = new ArrayList<>();
        List<Timer> later = new ArrayList<>();
        for (Change change : changes) {
            Progress state = change.after();
            if (state.status().isWaiting() && state.dueAt() > tx.now()) {
                later.add(new Timer(change.message().id, Kind.TOPIC, state.dueAt()));
            } else if (state.status().isWaiting()) {
                ready.add(change.message().ticket(state));
            }
        }
        lanes.addBundled(tx, ready);
        timers.set(tx, later);
    }
}
