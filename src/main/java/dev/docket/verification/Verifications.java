package dev.docket.verification;

import dev.docket.api.Fields;
import dev.docket.api.IdempotencyKey;
import dev.docket.api.Intake;
import dev.docket.api.IntakeService;
import dev.docket.api.Outcome;
import dev.docket.api.Problem;
import dev.docket.message.Draft;
import dev.docket.message.Kind;
import dev.docket.message.MessageLedger;
import dev.docket.message.Messages;
import dev.docket.message.SecretCodes;
import dev.docket.provider.Wording;
import dev.docket.sms.Phones;
import dev.docket.store.Database;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.text.Normalizer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Sends codes and checks them. */
@Singleton
public class Verifications implements IntakeService {
    private static final int MOST_PER_PHONE = 5;
    private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();
    // No number has this name, so its row can serve as the lock that all sends take.
    private static final String ALL_SENDS = "*";

    private final Database database;
    private final MessageLedger ledger;
    private final Messages messages;
    private final SecretCodes codes;
    private final VerificationSettings settings;
    private final Phones phones;
    private final Clock clock;
    private final Intake<String> intake;

    @Inject
    Verifications(
            Database database,
            MessageLedger ledger,
            Messages messages,
            SecretCodes codes,
            VerificationSettings settings,
            Phones phones,
            Clock clock) {
        this.database = database;
        this.ledger = ledger;
        this.messages = messages;
        this.codes = codes;
        this.settings = settings;
        this.phones = phones;
        this.clock = clock;
        this.intake = new Intake<>("verification-intake", database, clock, this::create);
    }

    @Override
    public Intake<?> intake() {
        return intake;
    }

    CompletionStage<Outcome> send(@Nullable String to, @Nullable IdempotencyKey key) {
        Fields fields = new Fields();
        String phone = fields.parsed("to", to, typed -> settings.allowed(phones.normalize(typed)));
        fields.refuseIfFaulty();
        return intake.submit(phone, 4, key);
    }

    private List<Outcome> create(Tx tx, List<String> recipients) {
        CheckedPhones.lock(tx, ALL_SENDS);
        long last = tx.first("select coalesce(max(number), 0) from verification", row -> row.getLong(1))
                .orElseThrow();
        List<Outcome> outcomes = new ArrayList<>();
        for (String phone : recipients) {
            Optional<Problem> refusal = refusal(tx, phone, last + 1);
            outcomes.add(
                    refusal.isPresent()
                            ? new Outcome.Refused(refusal.get())
                            : new Outcome.Created(store(tx, phone, ++last).view(tx.now())));
        }
        return outcomes;
    }

    private Optional<Problem> refusal(Tx tx, String phone, long number) {
        List<Verification> recent = Verification.recent(phone, tx.now());
        if (recent.size() >= MOST_PER_PHONE) {
            return Optional.of(Problem.tooMany(
                    "too_many_codes",
                    "This number has been sent " + MOST_PER_PHONE + " codes in 10 minutes.",
                    recent.getFirst().expiresAt() - tx.now()));
        }
        return Verification.<Verification>find("number", number - settings.perHour)
                .firstResultOptional()
                .map(oldest -> oldest.createdAt + HOUR_MILLIS - tx.now())
                .filter(wait -> wait > 0)
                .map(wait -> Problem.tooMany(
                        "hourly_cap",
                        "As many codes have been sent in an hour as " + VerificationSettings.PER_HOUR + " allows.",
                        wait));
    }

    private Verification store(Tx tx, String phone, long number) {
        String seed = codes.newSeed();
        Draft draft = new Draft(phone, null, settings.maskedText, Kind.OTP, 0, Verification.VALID, null, null)
                .with(settings.template.orElse(null))
                .holdingCode(seed);
        Verification verification =
                new Verification(ledger.create(tx, List.of(draft)).getFirst().id, number, phone, seed, tx.now());
        verification.persistAndFlush();
        tx.provenBy("verification", verification.id);
        return verification;
    }

    boolean check(@Nullable String to, @Nullable String typedCode) {
        Fields fields = new Fields();
        String phone = fields.parsed("to", to, phones::normalize);
        String code = Normalizer.normalize(fields.required("code", typedCode, 32), Normalizer.Form.NFKC)
                .replaceAll("[\\s\\p{Cf}-]", "");
        fields.refuseIfFaulty();
        return database.write(tx -> {
            List<Long> checks = CheckedPhones.lock(tx, phone);
            if (checks.size() >= MOST_PER_PHONE) {
                throw Problem.tooMany(
                        "too_many_checks",
                        "This number has been checked " + MOST_PER_PHONE + " times in 10 minutes.",
                        checks.getFirst() + Verification.VALID.toMillis() - tx.now());
            }
            List<Verification> pending = Verification.recent(phone, tx.now()).stream()
                    .filter(sent -> sent.status == Verification.Status.PENDING)
                    .toList();
            boolean valid = pending.stream().anyMatch(sent -> Wording.same(code, codes.code(sent.seed)));
            if (valid) {
                pending.forEach(sent -> sent.status = Verification.Status.APPROVED);
            }
            CheckedPhones.noteCheck(tx, phone, checks, valid ? tx.now() + settings.remembered.toMillis() : 0);
            return valid;
        });
    }

    Verification.View get(String id) {
        return named(id).view(clock.millis());
    }

    Verification.View cancel(String id) {
        Verification.View cancelled = database.write(tx -> {
            CheckedPhones.lock(
                    tx,
                    tx.first("select phone from verification where id = ?", row -> row.getString(1), id)
                            .orElseThrow(() -> Problem.notFound("verification")));
            Verification verification = named(id);
            Verification.Status status = verification.statusAt(tx.now());
            if (status == Verification.Status.APPROVED || status == Verification.Status.EXPIRED) {
                throw Problem.conflict(
                        "wrong_status", "A verification that is " + status.label() + " cannot be cancelled.");
            }
            verification.status = Verification.Status.CANCELLED;
            return verification.view(tx.now());
        });
        try {
            messages.cancel(id);
        } catch (Problem alreadyOnItsWay) {
            // The code that it carries is dead all the same.
        }
        return cancelled;
    }

    private static Verification named(String id) {
        return Verification.<Verification>findByIdOptional(id).orElseThrow(() -> Problem.notFound("verification"));
    }
}
