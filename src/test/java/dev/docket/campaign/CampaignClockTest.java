package dev.docket.campaign;

import static dev.docket.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.api.Outcome;
import dev.docket.message.Tally;
import dev.docket.support.StillClock;
import dev.docket.support.TestClock;
import dev.docket.support.Upload;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The node has no provider, so what a campaign feeds stays in its lane. */
@QuarkusTest
@TestProfile(StillClock.class)
class CampaignClockTest {
    private static final String LONDON = "+442079460001";
    private static final String LOS_ANGELES = "+12135550100";

    @Inject
    Uploads uploads;

    @Inject
    Campaigns campaigns;

    @Inject
    Feed feed;

    @Inject
    dev.docket.store.Database database;

    @Inject
    TestClock clock;

    private CampaignView draft(Path folder, String list, Map<String, String> more) throws Exception {
        var fields = new HashMap<>(Map.of("text", "Hi"));
        fields.putAll(more);
        Outcome outcome = uploads.create(Files.writeString(folder.resolve("list"), list), "list", fields, null);
        return (CampaignView) ((Outcome.Created) outcome).answer();
    }

    private void moveTo(String londonTime) {
        ZonedDateTime now = clock.instant().atZone(ZoneId.of("Europe/London"));
        clock.advance(Duration.between(now, now.plusDays(1).with(LocalTime.parse(londonTime))));
    }

    private List<String> fed(String id) {
        database.run(tx -> feed.advance(tx, Campaign.lock(tx, id).orElseThrow()));
        return database.read(sql ->
                sql.list("select recipient from message where campaign = ? order by id", row -> row.getString(1), id));
    }

    private CampaignView view(String id) {
        return database.write(tx -> CampaignView.of(Campaign.lock(tx, id).orElseThrow(), Tally.of(tx, id), tx.now()));
    }

    @Test
    void marketingWaitsForEachRecipientsOwnMorning(@TempDir Path folder) throws Exception {
        moveTo("08:59:59");
        CampaignView draft = draft(folder, LOS_ANGELES + "\n" + LONDON + "\n+80012345678\n", Map.of("rate", "1"));
        assertThat(draft.problems())
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).contains("timeZone"));
        assertThat(draft.estimatedFinish())
                .isBetween(
                        clock.instant().plus(Duration.ofHours(7)),
                        clock.instant().plus(Duration.ofHours(9)));
        campaigns.start(draft.id(), null);

        assertThat(fed(draft.id())).isEmpty();
        clock.advance(Duration.ofSeconds(1));
        assertThat(fed(draft.id())).containsExactly(LONDON);
        campaigns.cancel(draft.id());
    }

    @Test
    void aNumberThatTellsNoTimeTakesTheGivenZone(@TempDir Path folder) throws Exception {
        moveTo("03:00");
        String id = draft(folder, "+80012345678\n" + LONDON + "\n", Map.of("timeZone", "Asia/Tokyo"))
                .id();
        campaigns.start(id, null);

        assertThat(fed(id)).containsExactly("+80012345678");
        campaigns.cancel(id);
    }

    @Test
    void rowsDoNotAgeWhileTheyWaitAndEndWithTheCampaignsExpiry(@TempDir Path folder) throws Exception {
        String id = draft(
                        folder,
                        Upload.customers(0, 1000),
                        Map.of(
                                "window",
                                "any",
                                "expiresAt",
                                clock.instant().plus(Duration.ofDays(30)).toString()))
                .id();
        campaigns.start(id, null);
        IntStream.range(0, 10).forEach(look -> assertThat(fed(id)).hasSize(8));

        clock.advance(Duration.ofDays(4));
        eventually(() -> assertThat(view(id).counts().get("expired")).isEqualTo(8L));
        fed(id);
        assertThat(view(id).counts().get("queued")).isPositive();

        clock.advance(Duration.ofDays(26));
        eventually(() -> {
            clock.advance(Duration.ofSeconds(1));
            assertThat(view(id).status()).isEqualTo(CampaignView.Status.DONE);
        });
        assertThat(view(id).counts()).containsEntry("expired", 1000L);
    }

    @Test
    void anImportThatWasCutOffCannotBeStartedAndIsDeleted(@TempDir Path folder) throws Exception {
        String id = draft(folder, Upload.customers(0, 4500), Map.of()).id();
        database.run(tx -> tx.update("update campaign set stage = 'IMPORTING' where id = ?", id));
        assertThatThrownBy(() -> campaigns.start(id, null)).hasMessageContaining("no such campaign");

        clock.advance(Duration.ofMinutes(11));

        eventually(() -> assertThat(database.<List<String>>read(sql -> sql.list(
                        "select id from campaign where id = ? union all select campaign from campaign_row where campaign = ?",
                        row -> row.getString(1),
                        id,
                        id)))
                .isEmpty());
    }
}
