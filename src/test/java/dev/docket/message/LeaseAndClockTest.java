package dev.docket.message;

import static dev.docket.support.Eventually.eventually;
import static dev.docket.support.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.docket.api.Problem;
import dev.docket.config.Settings;
import dev.docket.provider.Answer;
import dev.docket.provider.Provider;
import dev.docket.provider.ProviderSettings;
import dev.docket.provider.Providers;
import dev.docket.provider.Report;
import dev.docket.provider.Sms;
import dev.docket.queue.Claim;
import dev.docket.queue.Leases;
import dev.docket.queue.Work;
import dev.docket.store.Counters;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import dev.docket.support.StillClock;
import dev.docket.support.TestClock;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The test plays the workers, one step at a time. Each message names a provider of its own, and so has its own lane. */
@QuarkusTest
@TestProfile(StillClock.class)
class LeaseAndClockTest {
    private static final Duration LEASE = Duration.ofSeconds(30);
    private static final Duration TTL = Duration.ofHours(1);

    @Inject
    Routing routing;

    @Inject
    Clearance clearance;

    @Inject
    SecretCodes codes;

    @Inject
    Database database;

    @Inject
    MessageLedger ledger;

    @Inject
    Attempts attempts;

    @Inject
    Receipts receipts;

    @Inject
    Messages messages;

    @Inject
    MessageQueries queries;

    @Inject
    Leases leases;

    @Inject
    Ids ids;

    @Inject
    TestClock clock;

    private Sender sender;
    private String provider;
    private Function<Sms, Answer> answers = sms -> Answer.SENT;
    private final List<Sms> calls = new ArrayList<>();

    private record Held(Claim claim, Sender.Job job) {}

    @BeforeEach
    void makeSender() {
        provider = ids.next();
        Provider recording = sms -> {
            calls.add(sms);
            return CompletableFuture.completedFuture(answers.apply(sms));
        };
        sender = new Sender(
                new Carrier(
                        new Providers.Account(new ProviderSettings(new Settings(Map.of()), provider), recording),
                        () -> {}),
                routing,
                ledger,
                attempts,
                clearance,
                codes,
                clock);
    }

    private String create(Duration delay) {
        Draft draft = new Draft(
                "+447700900123", null, "hi", Kind.OTP, clock.millis() + delay.toMillis(), TTL, provider, null);
        return database.write(tx -> ledger.create(tx, List.of(draft))).get(0).id;
    }

    @Test
    void aRetryThatFallsDueOutsideItsWindowWaitsForTheNextOne() {
        LocalTime now =
                LocalTime.ofInstant(clock.instant(), ZoneOffset.UTC).truncatedTo(java.time.temporal.ChronoUnit.MINUTES);
        Draft draft = new Draft("+447700900123", null, "hi", Kind.OTP, 0, Duration.ofDays(3), provider, null)
                .ofCampaign(ids.next(), now + "-" + now.plusHours(1) + " UTC");
        String id = database.write(tx -> ledger.create(tx, List.of(draft))).get(0).id;
        report(claim(), new Answer(Answer.Verdict.TRY_AGAIN, "busy"));

        clock.advance(Duration.ofHours(2));
        run(claim());
        assertThat(calls).isEmpty();
        assertThat(view(id).status()).isEqualTo(MessageStatus.SCHEDULED);

        clock.advance(Duration.ofHours(22));
        run(claim());
        assertThat(view(id).status()).isEqualTo(MessageStatus.SENT);
    }

    @Test
    void aCodeThatTheProviderQuotesIsMasked() {
        String seed = codes.newSeed();
        Draft draft =
                new Draft("+447700900123", null, "Code ******", Kind.OTP, 0, TTL, provider, null).holdingCode(seed);
        String id = database.write(tx -> ledger.create(tx, List.of(draft))).get(0).id;
        answers = sms -> new Answer(Answer.Verdict.REFUSED, "bad text: " + sms.text());

        run(claim());

        assertThat(calls).map(Sms::text).containsExactly("Code " + codes.code(seed));
        assertThat(view(id).reason()).isEqualTo("bad text: Code ******");
    }

    private void run(Held held) {
        Optional<Answer> result = sender.start(held.job()).toCompletableFuture().join();
        database.run(tx -> {
            leases.end(tx, List.of(held.claim()));
            sender.finish(tx, List.of(new Work.Report<>(held.claim(), held.job(), result, false)));
        });
    }

    private Optional<Held> tryClaim() {
        return database.write(tx -> leases.claim(tx, Kind.OTP.lane(provider), 1, provider, LEASE).stream()
                .findFirst()
                .map(claim -> new Held(claim, sender.load(tx, List.of(claim)).get(claim.id()))));
    }

    private Held claim() {
        return await().pollInSameThread()
                .until(this::tryClaim, Optional::isPresent)
                .orElseThrow();
    }

    private void report(Held held, Answer answer) {
        database.run(tx -> {
            boolean late = leases.end(tx, List.of(held.claim())).isEmpty();
            sender.finish(tx, List.of(new Work.Report<>(held.claim(), held.job(), Optional.of(answer), late)));
        });
    }

    private MessageView view(String id) {
        return database.write(tx -> queries.get(id));
    }

    private void awaitOutcomes(String id, MessageStatus status, Attempt.Result... outcomes) {
        eventually(() -> {
            assertThat(view(id).status()).isEqualTo(status);
            assertThat(view(id).attempts()).extracting(Attempt::outcome).containsExactly(outcomes);
        });
    }

    private Held stall(String id) {
        Held stalled = claim();
        clock.advance(LEASE);
        awaitOutcomes(id, MessageStatus.QUEUED, Attempt.Result.UNKNOWN);
        return stalled;
    }

    @Test
    void aWorkerThatStalledPastItsLeaseIsFencedOff() {
        String id = create(Duration.ZERO);
        Held stalled = stall(id);
        clock.advance(Duration.ofSeconds(1));
        Held owner = claim();

        report(stalled, Answer.SENT);
        awaitOutcomes(id, MessageStatus.SENDING, Attempt.Result.UNKNOWN);
        report(owner, new Answer(Answer.Verdict.REFUSED, "HTTP 400"));
        report(stalled, Answer.SENT);

        awaitOutcomes(id, MessageStatus.FAILED, Attempt.Result.UNKNOWN, Attempt.Result.REFUSED);
    }

    @Test
    void aLateSentStopsAResendThatHasNotBegun() {
        String id = create(Duration.ZERO);
        report(stall(id), Answer.SENT);

        awaitOutcomes(id, MessageStatus.SENT, Attempt.Result.SENT);
        clock.advance(Duration.ofMinutes(1));
        throughout(Duration.ofMillis(1500), () -> assertThat(tryClaim()).isEmpty());
    }

    @Test
    void inOneBatchOfReceiptsTheFirstFinalWordOnEachPartStands() {
        List<String> sent = new ArrayList<>();
        for (String part : List.of("a", "b", "c")) {
            sent.add(create(Duration.ZERO));
            report(claim(), Answer.sent(List.of(part)));
        }
        String early = create(Duration.ZERO);
        Held unanswered = claim();
        List<Report.Receipt> batch = Stream.of(
                        "a PENDING",
                        "b UNDELIVERED",
                        "d PENDING",
                        "a DELIVERED",
                        "b DELIVERED",
                        "c PENDING",
                        "d DELIVERED",
                        "a UNDELIVERED",
                        "stray DELIVERED",
                        "stray DELIVERED")
                .map(words -> new Report.Receipt(
                        words.substring(0, words.indexOf(' ')),
                        null,
                        Report.Fate.valueOf(words.substring(words.indexOf(' ') + 1)),
                        "",
                        false))
                .toList();

        database.run(tx -> receipts.settle(tx, receipts.store(tx, provider, batch)));
        report(unanswered, Answer.sent(List.of("d")));

        assertThat(sent)
                .map(id -> view(id).status())
                .containsExactly(MessageStatus.DELIVERED, MessageStatus.UNDELIVERED, MessageStatus.SENT);
        assertThat(view(early).status()).isEqualTo(MessageStatus.DELIVERED);
        assertThat(database.read(Counters::read)).containsEntry(Receipts.unmatchedCounter(provider), 1L);
    }

    @Test
    void aFinalReceiptKeepsTheMessageThatAnEarlierOneInItsBatchNamed() {
        String id = create(Duration.ZERO);
        Held unanswered = claim();

        Set<String> affected = database.write(tx -> receipts.store(
                tx,
                provider,
                List.of(
                        new Report.Receipt("named", id, Report.Fate.PENDING, "", false),
                        new Report.Receipt("named", null, Report.Fate.DELIVERED, "", false))));

        assertThat(affected).containsExactly(id);
        report(unanswered, Answer.sent(List.of("named")));
        assertThat(view(id).status()).isEqualTo(MessageStatus.DELIVERED);
    }

    @Test
    void aReceiptFindsItsPartWhateverSignsTheProvidersIdHas() {
        for (String part : List.of("a\"b", "a\\b", "a\\u0041", "a'b/c%_", "a b", "é")) {
            String id = create(Duration.ZERO);
            report(claim(), Answer.sent(List.of(part)));

            List<Report.Receipt> batch = List.of(new Report.Receipt(part, null, Report.Fate.DELIVERED, "", false));
            database.run(tx -> receipts.settle(tx, receipts.store(tx, provider, batch)));

            assertThat(view(id).status()).as(part).isEqualTo(MessageStatus.DELIVERED);
            assertThat(Receipts.key(part)).doesNotContain("\"", "\\");
        }
    }

    @Test
    void aReportThatIsRepeatedCountsOnce() {
        String id = create(Duration.ZERO);
        Held held = claim();
        long before = database.read(Counters::read).getOrDefault("messages.sent", 0L);

        report(held, Answer.SENT);
        report(held, Answer.SENT);

        awaitOutcomes(id, MessageStatus.SENT, Attempt.Result.SENT);
        assertThat(database.read(Counters::read)).containsEntry("messages.sent", before + 1);
    }

    @Test
    void aMessageIsNotReadyAMillisecondEarlyHoweverFarOffItWas() {
        String id = create(Duration.ofDays(400));

        clock.advance(Duration.ofDays(400).minusMillis(1));
        throughout(Duration.ofMillis(2200), () -> assertThat(tryClaim()).isEmpty());
        assertThat(view(id).status()).isEqualTo(MessageStatus.SCHEDULED);
        clock.advance(Duration.ofMillis(1));

        assertThat(claim().claim().id()).isEqualTo(id);
    }

    @Test
    void aMessageThatNobodyClaimsExpiresAndCanBeRetried() {
        String id = create(Duration.ZERO);
        clock.advance(TTL);
        awaitOutcomes(id, MessageStatus.EXPIRED);

        assertThat(messages.retry(id).expiresAt()).isEqualTo(clock.instant().plus(TTL));
        assertThat(claim().claim().id()).isEqualTo(id);
    }

    @Test
    void aMessageInDoubtEndsUnconfirmedInsteadOfExpired() {
        String id = create(Duration.ZERO);
        stall(id);
        assertThatThrownBy(() -> messages.cancel(id)).isInstanceOf(Problem.class);

        clock.advance(TTL);
        awaitOutcomes(id, MessageStatus.UNCONFIRMED, Attempt.Result.UNKNOWN);
    }

    @Test
    void noSendBeginsAfterTheTtl() {
        create(Duration.ZERO);
        Held held = claim();
        clock.advance(TTL);

        assertThat(sender.start(held.job())).isCompletedWithValue(Optional.empty());
        assertThat(calls).isEmpty();
    }

    @Test
    void ofACancelAndAClaimThatRaceExactlyOneWins() throws Exception {
        for (int round = 0; round < 60; round++) {
            String id = create(Duration.ZERO);
            List<Boolean> won = dev.docket.support.Parallel.run(
                    2, side -> side == 0 ? tryClaim().isPresent() : cancels(id));
            assertThat(won).containsExactlyInAnyOrder(true, false);
        }
    }

    private boolean cancels(String id) {
        try {
            return messages.cancel(id).status() == MessageStatus.CANCELLED;
        } catch (Problem refused) {
            return false;
        }
    }
}
