package dev.docket.message;

import dev.docket.api.IdempotencyKey;
import dev.docket.api.Intake;
import dev.docket.api.IntakeService;
import dev.docket.api.Outcome;
import dev.docket.api.Problem;
import dev.docket.delay.TimersDue;
import dev.docket.provider.Templated;
import dev.docket.queue.TicketsExpired;
import dev.docket.store.Database;
import dev.docket.store.Tx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What callers and the passing of time do to stored messages. */
@Singleton
public class Messages implements IntakeService {
    /** What one call creates. A batch is answered with a list, even of one. */
    private record Submission(List<Draft> drafts, boolean batch) {}

    private final Database database;
    private final MessageLedger ledger;
    private final Intake<Submission> intake;

    @Inject
    Messages(Database database, MessageLedger ledger, Clock clock) {
        this.database = database;
        this.ledger = ledger;
        this.intake = new Intake<>("message-intake", database, clock, this::create);
    }

    @Override
    public Intake<?> intake() {
        return intake;
    }

    @Override
    public void start(String installation) {
        intake.start();
        intake.startHelper();
    }

    public CompletionStage<Outcome> submit(Draft draft, @Nullable IdempotencyKey key) {
        return intake.submit(new Submission(List.of(draft), false), weight(draft), key);
    }

    public CompletionStage<Outcome> submitBatch(List<Draft> drafts, @Nullable IdempotencyKey key) {
        return intake.submit(
                new Submission(drafts, true),
                drafts.stream().mapToInt(Messages::weight).sum(),
                key);
    }

    // A long one holds more memory while it waits, also when its caller has hung up.
    private static int weight(Draft draft) {
        Templated template = draft.template();
        int params = template == null
                ? 0
                : template.params().values().stream().mapToInt(String::length).sum();
        return 1 + (draft.text().length() + params) / 1000;
    }

    private List<Outcome> create(Tx tx, List<Submission> submissions) {
        List<Message> messages = ledger.create(
                tx,
                submissions.stream()
                        .flatMap(submission -> submission.drafts().stream())
                        .toList());
        tx.provenBy("message", messages.getFirst().id);
        List<Outcome> outcomes = new ArrayList<>();
        int next = 0;
        for (Submission submission : submissions) {
            List<MessageView> views = messages
                    .subList(next, next + submission.drafts().size())
                    .stream()
                    .map(message -> MessageView.of(message, false, List.of()))
                    .toList();
            next += views.size();
            outcomes.add(new Outcome.Created(submission.batch() ? new MessageView.Batch(views) : views.getFirst()));
        }
        return outcomes;
    }

    /** Once this returns, the message will never be sent. */
    public MessageView cancel(String id) {
        return change(
                id,
                (tx, message) -> message.progress.status() == MessageStatus.CANCELLED
                        ? message.progress
                        : message.progress.cancel());
    }

    public MessageView reschedule(String id, long sendAt) {
        return change(id, (tx, message) -> unlessCode(message).reschedule(tx.now(), sendAt, message.ttl));
    }

    public MessageView retry(String id) {
        return change(id, (tx, message) -> unlessCode(message).retry(tx.now(), message.ttl));
    }

    // It would outlast the code, and pass the limits on sending codes.
    private static Progress unlessCode(Message message) {
        if (message.codeSeed != null) {
            throw Problem.conflict("holds_code", "A verification code is not sent later or again. Ask for a new one.");
        }
        return message.progress;
    }

    private MessageView change(String id, BiFunction<Tx, Message, Progress> step) {
        return database.write(tx -> {
            Message message = ledger.lock(tx, id).orElseThrow(() -> Problem.notFound("message"));
            Progress after = step.apply(tx, message);
            if (message.progress.status().isWaiting() && !ledger.withdraw(tx, message)) {
                throw Progress.sendingHasBegun();
            }
            ledger.apply(tx, List.of(new MessageLedger.Change(message, after)));
            return MessageQueries.unleased(tx, List.of(id)).getFirst();
        });
    }

    void fire(@Observes TimersDue due) {
        move(due.tx(), due.ids(Kind.TOPIC), state -> state.timerFired(due.tx().now()));
    }

    void expire(@Observes TicketsExpired expired) {
        move(expired.tx(), expired.ids(Kind.TOPIC), Progress::expire);
    }

    private void move(Tx tx, List<String> ids, UnaryOperator<Progress> step) {
        ledger.apply(
                tx,
                MessageRows.load(tx, ids).stream()
                        .map(message -> new MessageLedger.Change(message, step.apply(message.progress)))
                        .toList());
    }
}
