package dev.docket.campaign;

import dev.docket.api.IdempotencyKey;
import dev.docket.api.Intake;
import dev.docket.api.IntakeService;
import dev.docket.api.Outcome;
import dev.docket.campaign.list.RecipientList;
import dev.docket.message.CampaignMessages;
import dev.docket.message.Drafts;
import dev.docket.message.OptOuts;
import dev.docket.message.Tally;
import dev.docket.provider.Providers;
import dev.docket.sms.Phones;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import dev.docket.store.Tx;
import dev.docket.store.Unavailable;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns an uploaded file into a draft. Until its last transaction the campaign is invisible and cannot be started. */
@Singleton
public class Uploads implements IntakeService {
    // Each import holds its fingerprints in memory, and a workbook its texts too, so that takes both places.
    private static final int PLACES = 2;
    // Each holds one of the few threads that all other calls share.
    private static final int MOST_WAITING = 8;
    private static final int PATIENCE_SECONDS = 60;

    private final Database database;
    private final Drafts drafts;
    private final Phones phones;
    private final OptOuts optOuts;
    private final CampaignMessages messages;
    private final Providers providers;
    private final Ids ids;
    private final Clock clock;
    private final Intake<Import.Whole> intake;
    private final Semaphore places = new Semaphore(PLACES, true);

    @Inject
    Uploads(
            Database database,
            Drafts drafts,
            Phones phones,
            OptOuts optOuts,
            CampaignMessages messages,
            Providers providers,
            Ids ids,
            Clock clock) {
        this.database = database;
        this.drafts = drafts;
        this.phones = phones;
        this.optOuts = optOuts;
        this.messages = messages;
        this.providers = providers;
        this.ids = ids;
        this.clock = clock;
        this.intake = new Intake<>("campaign-intake", database, clock, Uploads::publish);
    }

    @Override
    public Intake<?> intake() {
        return intake;
    }

    /** Blocks until the draft is stored. The fields are those of the REST call, without the file. */
    Outcome create(Path file, String fileName, Map<String, String> fields, @Nullable IdempotencyKey key)
            throws IOException, InterruptedException {
        Optional<Outcome> earlier = Optional.ofNullable(key).flatMap(intake::earlier);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        CampaignForm form = CampaignForm.check(fields, fileName, drafts, phones, clock.instant());
        int needed = RecipientList.isWorkbook(file) ? PLACES : 1;
        if (places.getQueueLength() >= MOST_WAITING || !places.tryAcquire(needed, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            throw new Unavailable("overloaded", "This node is busy with other imports. Nothing was stored.");
        }
        try (RecipientList list = RecipientList.open(file, form.hints())) {
            return store(list, form, key);
        } finally {
            places.release(needed);
        }
    }

    private Outcome store(RecipientList list, CampaignForm form, @Nullable IdempotencyKey key) {
        Audiences audiences = new Audiences(form.terms(), Math.max(clock.millis(), form.sendAt()));
        Judge judge =
                new Judge(list, form, audiences, messages, !providers.all().isEmpty());
        String id = ids.next();
        database.run(tx -> new Campaign(id, form, tx.now()).persist());
        try {
            Import.Whole whole = new Import(id, form.terms().kind(), audiences, database, optOuts).run(list, judge);
            return intake.submit(whole, 1, key).toCompletableFuture().join();
        } finally {
            // After a fault, or if another upload won the race for the key. If this fails too, the feeder sees to it.
            database.run(tx -> tx.update(
                    "update campaign set stage = ? where id = ? and stage = ?",
                    Campaign.Stage.DISCARDED,
                    id,
                    Campaign.Stage.IMPORTING));
        }
    }

    private static List<Outcome> publish(Tx tx, List<Import.Whole> imports) {
        return imports.stream()
                .map(whole -> Campaign.lock(tx, whole.id())
                        .filter(campaign -> campaign.stage == Campaign.Stage.IMPORTING)
                        .<Outcome>map(campaign -> {
                            campaign.imported(whole.summary(), whole.audiences());
                            return new Outcome.Created(CampaignView.of(campaign, Tally.of(tx, campaign.id), tx.now()));
                        })
                        .orElseGet(() -> new Outcome.Refused(Import.stalled())))
                .toList();
    }
}
