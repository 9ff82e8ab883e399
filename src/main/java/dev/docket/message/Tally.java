package dev.docket.message;

import dev.docket.queue.Leases;
import dev.docket.queue.Ticket;
import dev.docket.store.Counters;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Where the messages of one campaign stand.
 *
 * @param backlog how many wait in a lane, and have not failed since the campaign put them there
 * @param parked how many wait for the campaign to queue them, after a pause or a bulk retry
 */
public record Tally(Map<MessageStatus, Long> byStatus, long backlog, long parked) {
    private static final String UNTRIED = "untried";
    private static final String PARKED = "parked";

    static void count(Tx tx, String campaign, Progress state, int change) {
        String group = Counters.group(campaign);
        tx.count(group + state.status().label(), change);
        if (state.status() == MessageStatus.QUEUED && state.retries() == 0 && state.reason() == null) {
            tx.count(group + UNTRIED, change);
        } else if (state.isParked()) {
            tx.count(group + PARKED, change);
        }
    }

    public static Tally of(Sql sql, String campaign) {
        // The leases come first: a message that is parked in between is then seen as the one or the other.
        List<Boolean> sending = sql
                .byKeys(
                        "campaign, status, retries = 0 and reason is null",
                        "message",
                        "id",
                        claimedIds(sql),
                        "",
                        row -> campaign.equals(row.getString(1))
                                        && MessageStatus.valueOf(row.getString(2))
                                                        .shown(true)
                                                == MessageStatus.SENDING
                                ? Optional.of(row.getBoolean(3))
                                : Optional.<Boolean>empty())
                .stream()
                .flatMap(Optional::stream)
                .toList();
        Map<String, Long> counters = Counters.readGroup(sql, campaign);
        Map<MessageStatus, Long> byStatus = new EnumMap<>(MessageStatus.class);
        for (MessageStatus status : MessageStatus.values()) {
            byStatus.put(status, counters.getOrDefault(status.label(), 0L));
        }
        long leased = Math.min(sending.size(), counters.getOrDefault(MessageStatus.QUEUED.label(), 0L));
        byStatus.put(MessageStatus.SENDING, leased);
        byStatus.merge(MessageStatus.QUEUED, -leased, Long::sum);
        long begun = sending.stream().filter(untried -> untried).count();
        return new Tally(
                byStatus, Math.max(0, counters.getOrDefault(UNTRIED, 0L) - begun), counters.getOrDefault(PARKED, 0L));
    }

    /** The messages that are being sent. Read them before their rows: one that is no longer queued has ended since. */
    public static Set<String> claimedIds(Sql sql) {
        return Leases.claimed(sql, Kind.TOPIC).stream().map(Ticket::id).collect(Collectors.toSet());
    }

    public long of(MessageStatus status) {
        return byStatus.getOrDefault(status, 0L);
    }

    public long total() {
        return byStatus.values().stream().mapToLong(Long::longValue).sum();
    }

    /** How many have no outcome yet. */
    public long unfinished() {
        return of(MessageStatus.SCHEDULED) + of(MessageStatus.QUEUED) + of(MessageStatus.SENDING);
    }
}
