package dev.docket.message;

import dev.docket.api.Listing;
import dev.docket.api.Page;
import dev.docket.api.Problem;
import dev.docket.queue.Leases;
import dev.docket.queue.Ticket;
import dev.docket.store.Database;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads messages as the API shows them. */
@Singleton
public class MessageQueries {
    private static final int ATTEMPTS_SHOWN = 100;

    private final Database database;

    @Inject
    MessageQueries(Database database) {
        this.database = database;
    }

    public MessageView get(String id) {
        return database
                .read(sql -> {
                    Set<Ticket> claimed = Leases.claimedWith(sql, id);
                    return views(sql, MessageRows.load(sql, List.of(id)), claimed);
                })
                .stream()
                .findFirst()
                .orElseThrow(() -> Problem.notFound("message"));
    }

    public Page<MessageView> list(
            Listing listing,
            @Nullable MessageStatus status,
            @Nullable String to,
            @Nullable String reference,
            @Nullable String campaign) {
        listing.where("e.recipient =", to);
        listing.where("e.reference =", reference);
        listing.where("e.campaign =", campaign);
        if (status != MessageStatus.SENDING) {
            listing.where("e.progress.status =", status);
            database.read(sql -> new MessageSearch(to, reference, campaign, status).narrowestIndex(sql))
                    .ifPresent(listing::along);
        }
        boolean toldByLease = status == MessageStatus.SENDING || status == MessageStatus.QUEUED;
        Set<Ticket> claimed =
                toldByLease || status == null ? database.read(sql -> Leases.claimed(sql, Kind.TOPIC)) : Set.of();
        if (toldByLease) {
            listing.where(
                    status == MessageStatus.SENDING ? "e.id in" : "e.id not in",
                    claimed.stream().map(Ticket::id).toList());
        }
        return listing.fetch("from Message e", Message.class, message -> message.id)
                .map(messages -> database.read(sql -> views(sql, messages, claimed)).stream()
                        // A send may have ended since the claims were read.
                        .filter(view -> status == null || view.status() == status)
                        .toList());
    }

    /** How many messages there are of each status. */
    public Map<MessageStatus, Long> totals(Map<String, Long> counters) {
        Map<MessageStatus, Long> totals = new EnumMap<>(MessageStatus.class);
        EnumSet.allOf(MessageStatus.class)
                .forEach(status -> totals.put(status, counters.getOrDefault(status.counter(), 0L)));
        long sending = counters.getOrDefault(Leases.counter(Kind.TOPIC), 0L);
        totals.put(MessageStatus.SENDING, sending);
        totals.merge(MessageStatus.QUEUED, -sending, Long::sum);
        return totals;
    }

    /** For a transaction that has just changed the messages, and so knows that nobody is sending them. */
    static List<MessageView> unleased(Tx tx, List<String> ids) {
        return views(tx, MessageRows.load(tx, ids), Set.of());
    }

    private static List<MessageView> views(Sql sql, List<Message> messages, Set<Ticket> claimed) {
        Map<String, List<Attempt>> attempts = new HashMap<>();
        // No later attempt than the message knew of, or a queued message could show one that was sent.
        messages.stream()
                .filter(message -> message.progress.attempts() > 0)
                .collect(Collectors.groupingBy(
                        message -> message.progress.attempts(),
                        Collectors.mapping(message -> message.id, Collectors.toList())))
                .forEach((last, ids) -> attempts.putAll(attempts(sql, ids, last)));
        return messages.stream()
                .map(message ->
                        MessageView.of(message, message.isAmong(claimed), attempts.getOrDefault(message.id, List.of())))
                .toList();
    }

    private static Map<String, List<Attempt>> attempts(Sql sql, List<String> ids, int last) {
        return sql
                .list(
                        "select message_id, provider, started_at, outcome, detail from "
                                + sql.flavor().byKey("attempt") + " where message_id" + Sql.in(ids)
                                + " and number > ? and number <= ? order by message_id, number",
                        row -> Map.entry(
                                row.getString(1),
                                new Attempt(
                                        row.getString(2),
                                        Instant.ofEpochMilli(row.getLong(3)),
                                        Attempt.Result.valueOf(row.getString(4)),
                                        row.getString(5))),
                        ids,
                        last - ATTEMPTS_SHOWN,
                        last)
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }
}
