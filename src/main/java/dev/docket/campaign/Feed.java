package dev.docket.campaign;

import static java.util.Objects.requireNonNullElse;

import dev.docket.message.CampaignMessages;
import dev.docket.message.Draft;
import dev.docket.message.Message;
import dev.docket.message.MessageLedger;
import dev.docket.message.Tally;
import dev.docket.provider.Templated;
import dev.docket.queue.Turns;
import dev.docket.sms.Window;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns a running campaign's rows into messages. It keeps only about a second's worth of them in the lanes, so that
 * other campaigns and single messages get their turn, and no row's ttl runs while it waits.
 */
@Singleton
class Feed {
    private static final int LEAST_ALLOWANCE = 8;
    private static final int MOST_ALLOWANCE = 2000;
    private static final long QUICK_MILLIS = 250;
    private static final long SLOW_MILLIS = 1000;
    private static final long SOONEST_LOOK_MILLIS = 10;
    // A longer gap is a closed window or an outage, which says nothing of the pace.
    private static final long LONGEST_BUSY_MILLIS = 30_000;

    private record Row(int line, Draft draft) {}

    private final MessageLedger ledger;
    private final CampaignMessages messages;

    @Inject
    Feed(MessageLedger ledger, CampaignMessages messages) {
        this.ledger = ledger;
        this.messages = messages;
    }

    /** Returns when to look at the campaign again. */
    long advance(Tx tx, Campaign campaign) {
        long now = tx.now();
        if (now < campaign.sendAt) {
            return campaign.sendAt;
        }
        Terms terms = campaign.terms();
        Tally tally = Tally.of(tx, campaign.id);
        long later = now + Math.clamp((now - campaign.fedAt) / 4, SOONEST_LOOK_MILLIS, SLOW_MILLIS);
        if (now >= terms.latestExpiry() || campaign.unfed() + tally.parked() == 0) {
            if (tally.parked() > 0) {
                messages.release(tx, campaign.id, MOST_ALLOWANCE, terms.latestExpiry());
                return now + SOONEST_LOOK_MILLIS;
            }
            if (tally.unfinished() == 0) {
                campaign.stage = Campaign.Stage.DONE;
                campaign.endedAt = now;
            }
            return later;
        }
        int least = (int) Math.min(LEAST_ALLOWANCE, Math.ceil(requireNonNullElse(terms.rate(), Double.MAX_VALUE)));
        int allowance = Math.max(least, campaign.allowance);
        if (tally.backlog() > allowance / 2) {
            return later;
        }
        int room = allowance - (int) tally.backlog();
        Turns turns = new Turns(terms.rate(), campaign.nextTurnMicros);
        int wanted = turns.allowed(now, room);
        if (wanted == 0) {
            return Math.min(turns.nextAt(), terms.latestExpiry());
        }
        List<Audience> audiences = new ArrayList<>(campaign.audiences());
        int fed = tally.parked() > 0 && audiences.stream().anyMatch(audience -> audience.opensAt(now) <= now)
                ? messages.release(tx, campaign.id, wanted, terms.latestExpiry())
                : 0;
        long opens = terms.latestExpiry();
        for (int index = 0; index < audiences.size() && fed < wanted; index++) {
            Audience audience = audiences.get(index);
            long opensAt = audience.left() + tally.parked() == 0 ? Window.NEVER : audience.opensAt(now);
            if (opensAt <= now && audience.left() > 0) {
                audiences.set(index, feed(tx, campaign.id, terms, index, audience, wanted - fed));
                fed += audience.left() - audiences.get(index).left();
            }
            opens = Math.min(opens, opensAt);
        }
        if (fed == 0) {
            // Zones that share no hour today may share one after a change of their clocks.
            return Math.min(opens, now + Duration.ofHours(1).toMillis());
        }
        long elapsed = Math.max(0, now - campaign.fedAt);
        campaign.keep(audiences);
        campaign.nextTurnMicros = turns.nextMicrosAfter(now, fed);
        campaign.allowance = adjusted(allowance, elapsed, fed == room);
        campaign.busyMillis += Math.min(elapsed, LONGEST_BUSY_MILLIS);
        campaign.fedAt = now;
        return now + SOONEST_LOOK_MILLIS;
    }

    private static int adjusted(int allowance, long elapsed, boolean usedUp) {
        if (elapsed > SLOW_MILLIS) {
            return (int) (allowance * SLOW_MILLIS / 2 / elapsed);
        }
        // Doubled, it would be half empty at once and grow again, whatever the provider takes.
        return elapsed < QUICK_MILLIS && usedUp ? Math.min(MOST_ALLOWANCE, (allowance * 3 + 1) / 2) : allowance;
    }

    private Audience feed(Tx tx, String id, Terms terms, int index, Audience audience, int most) {
        List<Row> rows = tx.list(
                "select line, phone, body, params from "
                        + tx.flavor().byIndex("campaign_row", "campaign_row_by_audience")
                        + " where campaign = ? and audience = ? and line > ? order by line limit ?",
                row -> new Row(
                        row.getInt(1),
                        terms.draft(
                                        row.getString(2),
                                        row.getString(3),
                                        Templated.read(terms.template(), row.getString(4)),
                                        terms.latestExpiry() - tx.now())
                                .ofCampaign(id, audience.window())),
                id,
                index,
                audience.after(),
                most);
        List<Message> created = ledger.create(tx, rows.stream().map(Row::draft).toList());
        tx.batch(
                "update campaign_row set message_id = ? where campaign = ? and line = ?",
                IntStream.range(0, rows.size()).boxed().toList(),
                n -> Sql.row(created.get(n).id, id, rows.get(n).line()));
        return new Audience(
                audience.window(), audience.left() - rows.size(), rows.getLast().line());
    }
}
