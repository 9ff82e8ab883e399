package dev.docket.message;

import static java.util.Objects.requireNonNull;

import dev.docket.api.Digest;
import dev.docket.provider.Report;
import dev.docket.provider.Report.Fate;
import dev.docket.sms.Encoding;
import dev.docket.store.Ids;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Matches receipts with messages. Each side first writes its part's row, then locks the message, then reads all its
 * parts, so whichever of the answer and the receipt comes last sees both.
 */
@Singleton
class Receipts {
    // Keys reach the server as JSON, and some versions of MariaDB do not undo its escapes.
    private static final Pattern FITS_A_KEY = Pattern.compile("[!-~&&[^\"\\\\]]{1,64}");

    private record Accepted(String provider, String id, String messageId) {}

    private record Heard(String messageId, String provider, boolean unmatched) {}

    private final MessageLedger ledger;
    private final OptOuts optOuts;

    @Inject
    Receipts(MessageLedger ledger, OptOuts optOuts) {
        this.ledger = ledger;
        this.optOuts = optOuts;
    }

    static String unmatchedCounter(String provider) {
        return "unmatched." + provider;
    }

    /** Stores the ids that the answers gave. A provider that gives an id again has forgotten its first use. */
    void expect(Tx tx, List<Attempts.Ended> attempts) {
        String orClaim = tx.flavor()
                .either(
                        " on conflict (provider, id) do update set fate = case when message_id is null or message_id = excluded.message_id then fate end,"
                                + " message_id = excluded.message_id, answered = true",
                        " on duplicate key update fate = case when message_id is null or message_id = values(message_id) then fate end,"
                                + " message_id = values(message_id), answered = true");
        List<Accepted> accepted = new ArrayList<>();
        for (Attempts.Ended attempt : attempts) {
            for (String id : attempt.answer().accepted()) {
                if (!id.isEmpty()) {
                    accepted.add(new Accepted(attempt.claim().holder(), key(id), attempt.message().id));
                }
            }
        }
        // In the order of the key, as receipts take them, which makes deadlocks rare.
        accepted.sort(Comparator.comparing(Accepted::id));
        tx.batch(
                "insert into part (provider, id, message_id, answered, created_at) values (?,?,?,?,?)" + orClaim,
                accepted,
                part -> Sql.row(part.provider(), part.id(), part.messageId(), true, tx.now()));
    }

    /** Applies the receipts that came while these messages were being sent. Call it once they are written. */
    void catchUp(Tx tx, List<String> messageIds) {
        if (messageIds.isEmpty()) {
            return;
        }
        List<Heard> heard = tx.list(
                "select message_id, provider, unmatched from " + tx.flavor().byIndex("part", "part_by_message")
                        + " where message_id" + Sql.in(messageIds) + " and fate is not null",
                row -> new Heard(row.getString(1), row.getString(2), row.getBoolean(3)),
                messageIds);
        List<Heard> matched = heard.stream().filter(Heard::unmatched).toList();
        matched.forEach(part -> tx.count(unmatchedCounter(part.provider()), -1));
        if (!matched.isEmpty()) {
            List<String> ids = matched.stream().map(Heard::messageId).toList();
            tx.update(
                    "update " + tx.flavor().byIndex("part", "part_by_message")
                            + " set unmatched = false where message_id" + Sql.in(ids),
                    ids);
        }
        settle(tx, heard.stream().map(Heard::messageId).collect(Collectors.toCollection(TreeSet::new)));
    }

    /** Returns the messages that the receipts are news for. The first final word on a part stands. */
    Set<String> store(Tx tx, String provider, List<Report.Receipt> receipts) {
        Map<String, Report.Receipt> unknown = new TreeMap<>();
        receipts.forEach(receipt -> unknown.merge(key(receipt.id()), receipt, Receipts::combine));
        Set<String> affected = new HashSet<>();
        List<Report.Receipt> news = new ArrayList<>();
        for (Map.Entry<String, Part> stored : tx.byKeys(
                Part.COLUMNS + ", id",
                "part",
                "id",
                unknown.keySet(),
                " and provider = ?" + tx.flavor().forUpdate(),
                row -> Map.entry(row.getString("id"), Part.read(row)),
                provider)) {
            Report.Receipt receipt = requireNonNull(unknown.remove(stored.getKey()));
            Part part = stored.getValue();
            if (!part.isDelivered() && !part.isLost() && receipt.fate() != Fate.PENDING) {
                news.add(receipt);
                affected.add(part.messageId());
            }
        }
        affected.remove("");
        tx.updateAlike(
                "part",
                "set fate = ?, detail = ? where provider = ? and",
                news,
                receipt -> key(receipt.id()),
                receipt -> Sql.row(receipt.fate(), receipt.detail(), provider));
        affected.addAll(storeUnexpected(tx, provider, unknown.values()));
        return affected;
    }

    /** What storing them one after the other would leave. */
    private static Report.Receipt combine(Report.Receipt first, Report.Receipt next) {
        return first.fate() == Fate.PENDING && next.fate() != Fate.PENDING
                ? new Report.Receipt(
                        first.id(),
                        first.messageId() == null ? next.messageId() : first.messageId(),
                        next.fate(),
                        next.detail(),
                        next.ofSegment())
                : first;
    }

    /** Returns the messages that they name. */
    private static Set<String> storeUnexpected(Tx tx, String provider, Collection<Report.Receipt> receipts) {
        List<String> named = receipts.stream()
                .flatMap(receipt -> Stream.ofNullable(receipt.messageId()))
                .filter(Ids::isId)
                .toList();
        Set<String> known = new HashSet<>(tx.byKeys("id", "message", "id", named, "", row -> row.getString(1)));
        tx.batch(
                "insert into part (provider, id, message_id, unmatched, fate, detail, of_segment, created_at) values (?,?,?,?,?,?,?,?)",
                receipts,
                receipt -> Sql.row(
                        provider,
                        key(receipt.id()),
                        known.contains(receipt.messageId()) ? receipt.messageId() : null,
                        !known.contains(receipt.messageId()),
                        receipt.fate(),
                        receipt.detail(),
                        receipt.ofSegment(),
                        tx.now()));
        tx.count(
                unmatchedCounter(provider),
                receipts.stream()
                        .filter(receipt -> !known.contains(receipt.messageId()))
                        .count());
        return known;
    }

    /** Moves each message as far as its parts allow. */
    void settle(Tx tx, Collection<String> messageIds) {
        List<Message> messages = MessageRows.lock(tx, messageIds);
        if (messages.size() < messageIds.size()) {
            Set<String> gone = new TreeSet<>(messageIds);
            messages.forEach(message -> gone.remove(message.id));
            disown(tx, gone);
        }
        if (messages.isEmpty()) {
            return;
        }
        Map<String, List<Part>> byMessage = tx
                .list(
                        "select " + Part.COLUMNS + " from part where message_id" + Sql.in(messageIds),
                        Part::read,
                        messageIds)
                .stream()
                .collect(Collectors.groupingBy(Part::messageId));
        List<MessageLedger.Change> changes = new ArrayList<>();
        for (Message message : messages) {
            List<Part> parts = byMessage.getOrDefault(message.id, List.of());
            if (parts.stream().anyMatch(part -> part.fate() == Fate.OPTED_OUT)) {
                optOuts.add(tx, message.recipient, OptOut.Scope.ALL, OptOut.Source.PROVIDER);
            }
            Progress state = endDoubt(tx, message, parts) ? message.progress.sent() : message.progress;
            if (state.status() == MessageStatus.SENT) {
                state = Part.conclude(state, parts, Encoding.segments(message.body));
            }
            if (!state.equals(message.progress)) {
                changes.add(new MessageLedger.Change(message, state));
            }
        }
        ledger.apply(tx, changes);
    }

    /** The receipts of messages that were purged while these were being stored are unmatched, as later ones are. */
    private static void disown(Tx tx, Set<String> messageIds) {
        String ofThem = " where message_id" + Sql.in(messageIds);
        tx.list("select provider from part" + ofThem, row -> row.getString(1), messageIds)
                .forEach(provider -> tx.count(unmatchedCounter(provider), 1));
        tx.update("update part set message_id = null, unmatched = true" + ofThem, messageIds);
    }

    /** A receipt for a copy that no answer told of shows that the provider took it, and stops a resend that waits. */
    private boolean endDoubt(Tx tx, Message message, List<Part> parts) {
        MessageStatus status = message.progress.status();
        boolean ends = message.progress.inDoubt()
                && parts.stream().anyMatch(part -> !part.answered())
                && (status == MessageStatus.UNCONFIRMED
                        || status == MessageStatus.FAILED
                        || (status.isWaiting() && ledger.withdraw(tx, message)));
        if (ends) {
            tx.first(
                            "select number from attempt where message_id = ? and outcome = ? order by number desc limit 1",
                            row -> row.getInt(1),
                            message.id,
                            Attempt.Result.UNKNOWN)
                    .ifPresent(number -> tx.update(
                            "update attempt set outcome = ?, detail = ? where message_id = ? and number = ?",
                            Attempt.Result.SENT,
                            "confirmed by a receipt",
                            message.id,
                            number));
        }
        return ends;
    }

    /** A provider's id in a form that fits a key. */
    static String key(String id) {
        return FITS_A_KEY.matcher(id).matches() ? id : Digest.of(id);
    }
}
