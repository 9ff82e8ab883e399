package dev.docket.message;

import dev.docket.api.Fields;
import dev.docket.sms.Phones;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Cancels or retries all messages that match a filter, a slice to a transaction, passing over those that it cannot. */
@Singleton
public class BulkChanges {
    private static final int SLICE = 500;

    @RegisterForReflection
    @Schema(name = "BulkResult")
    public record Count(
            @Schema(description = "How many were changed", examples = "120")
            long count) {}

    private record Slice(String last, int read, int changed) {}

    private final Database database;
    private final MessageLedger ledger;
    private final Phones phones;
    private final Instance<CampaignLink> campaigns;

    @Inject
    BulkChanges(Database database, MessageLedger ledger, Phones phones, Instance<CampaignLink> campaigns) {
        this.campaigns = campaigns;
        this.database = database;
        this.ledger = ledger;
        this.phones = phones;
    }

    Count cancel(MessageRequest.Filter filter) {
        return change(
                filter,
                MessageStatus::isWaiting,
                (tx, messages) ->
                        ledger
                                .withdraw(
                                        tx,
                                        messages.stream()
                                                .filter(message -> !message.progress.inDoubt())
                                                .toList())
                                .stream()
                                .map(message -> new MessageLedger.Change(message, message.progress.cancel()))
                                .toList());
    }

    Count retry(MessageRequest.Filter filter) {
        return change(filter, MessageStatus::canBeRetried, this::retried);
    }

    /** A campaign's messages go back to it, so that its rate and its pause hold for them too. */
    private List<MessageLedger.Change> retried(Tx tx, List<Message> messages) {
        Map<String, Boolean> open = new HashMap<>();
        return messages.stream()
                .filter(message -> message.codeSeed == null)
                .filter(message -> message.campaign == null
                        || open.computeIfAbsent(
                                message.campaign, id -> campaigns.get().reopen(tx, id)))
                .map(message -> {
                    Progress queued = message.progress.retry(tx.now(), message.ttl);
                    return new MessageLedger.Change(message, message.campaign == null ? queued : queued.park());
                })
                .toList();
    }

    private Count change(
            MessageRequest.Filter filter,
            Predicate<MessageStatus> applies,
            BiFunction<Tx, List<Message>, List<MessageLedger.Change>> step) {
        MessageSearch checked = checked(filter);
        Map<String, Object> conditions = checked.equalities();
        List<MessageStatus> statuses = Arrays.stream(MessageStatus.values())
                .filter(applies.and(status -> filter.status() == null || filter.status() == status))
                .toList();
        if (statuses.isEmpty()) {
            return new Count(0);
        }
        String table = database.read(sql ->
                sql.flavor().byIndex("message", checked.narrowestIndex(sql).orElseThrow()));
        String query = "select id from " + table + " where id < ? and status" + Sql.in(statuses) + " and "
                + String.join(" = ? and ", conditions.keySet()) + " = ? order by id desc limit " + SLICE;
        long count = 0;
        // Newest first, so that the call ends although messages keep coming or fail again.
        Slice slice = new Slice("z", SLICE, 0);
        while (slice.read() == SLICE) {
            String before = slice.last();
            // The search can be long, and SQLite's one writer must not wait for it.
            List<String> found = database.read(
                    sql -> sql.list(query, row -> row.getString(1), before, statuses, conditions.values()));
            slice = database.write(tx -> {
                List<MessageLedger.Change> changes = step.apply(
                        tx,
                        MessageRows.lock(tx, found).stream()
                                .filter(message -> statuses.contains(message.progress.status()))
                                .toList());
                ledger.apply(tx, changes);
                return new Slice(found.isEmpty() ? before : found.getLast(), found.size(), changes.size());
            });
            count += slice.changed();
        }
        return new Count(count);
    }

    private MessageSearch checked(MessageRequest.Filter filter) {
        Fields fields = new Fields();
        MessageSearch checked = new MessageSearch(
                filter.to() == null ? null : fields.parsed("to", filter.to(), phones::normalize),
                filter.reference() == null
                        ? null
                        : fields.required("reference", filter.reference(), Draft.LONGEST_REFERENCE),
                filter.campaign() == null ? null : fields.required("campaign", filter.campaign(), Ids.LENGTH),
                filter.status());
        fields.check(!checked.equalities().isEmpty(), "status", "or to, reference or campaign is required");
        fields.refuseIfFaulty();
        return checked;
    }
}
