package dev.docket.message;

import dev.docket.provider.Providers;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** What a campaign does to its messages, beyond creating them. */
@Singleton
public class CampaignMessages {

    private final MessageLedger ledger;
    private final BulkChanges bulk;
    private final Routing routing;

    @Inject
    CampaignMessages(MessageLedger ledger, BulkChanges bulk, Routing routing) {
        this.ledger = ledger;
        this.bulk = bulk;
        this.routing = routing;
    }

    /** The provider that would carry the message while all are healthy. */
    public Optional<Providers.Account> firstChoice(Draft draft) {
        Route route = routing.of(draft);
        for (Carrier carrier : routing.carriers()) {
            if ((draft.provider() == null || draft.provider().equals(carrier.name())) && route.suits(carrier.account)) {
                return Optional.of(carrier.account);
            }
        }
        return Optional.empty();
    }

    /** Queues some of the parked messages again. Their ttl starts afresh, and ends by the given time. Returns how many. */
    public int release(Tx tx, String campaign, int most, long latestExpiry) {
        List<String> parked = tx.list(
                "select t.id from " + tx.flavor().byIndex("timer t", "timer_by_time")
                        + tx.flavor().either(" cross join ", " straight_join ")
                        + "message m on m.id = t.id where t.due_at = ? and m.campaign = ? limit ?",
                row -> row.getString(1),
                Progress.PARKED,
                campaign,
                most);
        List<Message> messages = MessageRows.lock(tx, parked).stream()
                .filter(message -> message.progress.isParked())
                .toList();
        List<Message> withdrawn = ledger.withdraw(tx, messages);
        ledger.apply(
                tx,
                withdrawn.stream()
                        .map(message -> new MessageLedger.Change(
                                message,
                                message.progress.release(tx.now(), Math.min(latestExpiry, tx.now() + message.ttl))))
                        .toList());
        return withdrawn.size();
    }

    public void cancelWaiting(String campaign) {
        // With a status, the search need not go through all that the campaign has sent.
        for (MessageStatus status : List.of(MessageStatus.SCHEDULED, MessageStatus.QUEUED)) {
            bulk.cancel(new MessageRequest.Filter(status, null, null, campaign));
        }
    }

    public MessageView sendOne(Tx tx, Draft draft) {
        return MessageView.of(ledger.create(tx, List.of(draft)).getFirst(), false, List.of());
    }
}
