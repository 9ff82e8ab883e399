package dev.docket.order;

import static dev.docket.support.Eventually.awaitStatus;
import static dev.docket.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.api.News;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import dev.docket.support.Api;
import dev.docket.support.Parallel;
import dev.docket.support.Reply;
import dev.docket.support.StillClock;
import dev.docket.support.TestClock;
import dev.docket.support.TestServices;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(StillClock.class)
class OrderClockTest {
    private static final Duration DEADLINE = Duration.ofMinutes(10);
    private static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");

    /** The committed news of orders, while a test listens. */
    @Singleton
    static class Heard {
        final Queue<Map.Entry<String, String>> news = new ConcurrentLinkedQueue<>();
        volatile boolean listening;

        void hear(@Observes News fired) {
            for (News.Item item : fired.items()) {
                if (listening && item.data().get() instanceof OrderView order) {
                    fired.tx()
                            .afterCommit(() -> news.add(Map.entry(
                                    order.id(),
                                    item.type() + " " + order.status().label())));
                }
            }
        }

        List<String> of(String id) {
            return news.stream()
                    .filter(item -> item.getKey().equals(id))
                    .map(Map.Entry::getValue)
                    .toList();
        }
    }

    @TestHTTPResource
    URI base;

    @Inject
    TestClock clock;

    @Inject
    Ids ids;

    @Inject
    Database database;

    @Inject
    LongPolls polls;

    @Inject
    Heard heard;

    private Api api;
    private String slug;
    private String merchant;

    @BeforeEach
    void open() {
        heard.listening = true;
        api = new Api(base).withKey(TestServices.ADMIN_KEY);
        slug = ids.next();
        merchant = "/v1/merchants/" + slug;
        api.put(merchant, Map.of("notifications", Map.of("accepted", "accepted", "expired", "expired")))
                .expect(201);
    }

    @AfterEach
    void stopListening() {
        heard.listening = false;
    }

    @Test
    void hoursAreInTheMerchantsTimeAndLeaveRoomToPrepare() {
        openDaily("17:30-23:00");
        advanceTo("22:29");
        place().expect(202);
        advanceTo("22:37");
        assertThat(place().expectProblem(409).text("code")).isEqualTo("merchant_closed");

        openDaily("18:00-02:00");
        advanceTo("00:30");
        place().expect(202);
    }

    @Test
    void aPauseEndsByItself() {
        api.patch(
                        merchant,
                        Map.of("pausedUntil", clock.instant().plusSeconds(60).toString()))
                .expect(200);
        clock.advance(Duration.ofMillis(59_999));
        place().expectProblem(409);
        clock.advance(Duration.ofMillis(1));
        place().expect(202);
    }

    @Test
    void theLimitForOnePhoneSlidesAndIgnoresWhatItStopped() {
        api.patch(merchant, Map.of("maxOrdersPerPhone", 1)).expect(200);
        place();
        clock.advance(Duration.ofMinutes(59));
        Reply stopped = place();
        assertThat(stopped.text("reason")).isEqualTo("too_many_orders");

        clock.advance(Duration.ofMinutes(1));

        assertThat(place().text("status")).isEqualTo("pending");
        assertThat(heard.of(stopped.id())).containsExactly("order.rejected rejected");
    }

    @Test
    void everyChangeIsNewsOnce() {
        String id = place().id();
        api.post(merchant + "/claims", Map.of()).expect(200);
        clock.advance(Duration.ofMinutes(3));
        eventually(() -> assertThat(heard.of(id)).hasSize(3));
        for (String decision : List.of("accept", "accept", "ready", "ready")) {
            api.post("/v1/orders/" + id + "/" + decision).expect(200);
        }

        assertThat(heard.of(id))
                .containsExactly(
                        "order.created pending",
                        "order.processing processing",
                        "order.pending pending",
                        "order.accepted accepted",
                        "order.ready ready");
        assertThat(rows("timer", id)).isZero();
    }

    @Test
    void aClaimDoesNotPutOffTheDeadline() {
        String id = place().id();
        String token = api.post(merchant + "/claims", Map.of("lease", "PT1H"))
                .each("items", "claimToken")
                .get(0);

        clock.advance(DEADLINE);

        api.post("/v1/orders/" + id + "/accept", Map.of("claimToken", token)).expectProblem(409);
        awaitStatus(api, "/v1/orders/" + id, "expired");
        assertThat(rows("lease", id)).isZero();
        assertThat(notices(id)).containsExactly("expired");
    }

    @Test
    void anOverdueOrderWhoseTimerIsLateIsNeitherClaimedNorAcceptedAutomatically() {
        String first = placeWithoutTimer();
        clock.advance(DEADLINE);
        String timely = place().id();
        String last = placeWithoutTimer();

        assertThat(api.post(merchant + "/claims", Map.of()).ids()).containsExactly(timely);
        assertThat(notices(first)).containsExactly("expired");
        assertThat(rows("lease", first)).isZero();

        clock.advance(DEADLINE);
        api.patch(merchant, Map.of("mode", "auto")).expect(200);
        awaitStatus(api, "/v1/orders/" + last, "expired");
    }

    @Test
    void anAcceptThatRacesWithExpiryMakesOneChangeOneSmsAndOneEvent() throws Exception {
        api.patch(merchant, Map.of("maxOrdersPerPhone", 12)).expect(200);
        api.put(merchant + "/stock/tea", Map.of("available", 12)).expect(200);
        List<String> orders = Stream.generate(() -> place().id()).limit(12).toList();

        List<Integer> answers = Parallel.run(24, thread -> {
            int status =
                    api.post("/v1/orders/" + orders.get(thread / 2) + "/accept").status();
            clock.advance(DEADLINE.dividedBy(4));
            return status;
        });

        assertThat(answers).isSubsetOf(200, 409);
        int expired = 0;
        for (int i = 0; i < orders.size(); i++) {
            String id = orders.get(i);
            String end = answers.subList(2 * i, 2 * i + 2).contains(200) ? "accepted" : "expired";
            expired += end.equals("expired") ? 1 : 0;
            assertThat(awaitStatus(api, "/v1/orders/" + id, end).each("history", "status"))
                    .containsExactly("pending", end);
            assertThat(notices(id)).containsExactly(end);
            eventually(() ->
                    assertThat(heard.of(id)).containsExactly("order.created pending", "order." + end + " " + end));
        }
        assertThat(api.get(merchant + "/stock/tea").text("available")).isEqualTo(String.valueOf(expired));
    }

    @Test
    void oneThreadHoldsHundredsOfPollsAndACallerWhoLeftGetsNoOrder() {
        var present = new AtomicBoolean(true);
        var left = polls.claim(slug, 1, DEADLINE, Duration.ofMinutes(1), present::get)
                .toCompletableFuture();
        var waiting = Stream.generate(() -> polls.claim(slug, 1, DEADLINE, Duration.ofMinutes(1), () -> true)
                        .toCompletableFuture())
                .limit(300)
                .toList();
        present.set(false);

        String id = place().id();

        eventually(() -> assertThat(waiting.get(0)).isDone());
        assertThat(waiting.get(0).join()).extracting(OrderView::id).containsExactly(id);
        assertThat(left).isCompletedWithValue(List.of());
        assertThat(waiting.subList(1, 300)).noneMatch(CompletableFuture::isDone);
    }

    private Reply place() {
        return api.post(
                "/v1/orders",
                Map.of("merchant", slug, "phone", "+447700900123", "items", List.of(Map.of("sku", "tea"))));
    }

    private String placeWithoutTimer() {
        String id = place().id();
        database.run(tx -> tx.deleteByIds("timer", List.of(id)));
        return id;
    }

    private List<String> notices(String id) {
        return api.get("/v1/messages?reference=" + id).each("items", "text");
    }

    private int rows(String table, String id) {
        String column = table.equals("lease") ? "ids" : "id";
        return database.read(sql -> sql.list("select 1 from " + table + " where " + column + " = ?", row -> true, id))
                .size();
    }

    private void openDaily(String span) {
        var hours = Stream.of("mon", "tue", "wed", "thu", "fri", "sat", "sun")
                .collect(Collectors.toMap(day -> day, day -> span));
        api.patch(merchant, Map.of("hours", hours, "timeZone", ZONE.getId(), "preparationTime", "PT30M"))
                .expect(200);
    }

    private void advanceTo(String time) {
        Duration ahead = Duration.between(LocalTime.ofInstant(clock.instant(), ZONE), LocalTime.parse(time));
        clock.advance(ahead.isNegative() ? ahead.plusDays(1) : ahead);
    }
}
