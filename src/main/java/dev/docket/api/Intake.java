package dev.docket.api;

import static java.util.Objects.requireNonNull;

import dev.docket.store.Database;
import dev.docket.store.GroupCommit;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores what callers create, in shared transactions, and at most once for each idempotency key. */
public final class Intake<T> {
    private record Request<T>(T input, @Nullable IdempotencyKey key) {}

    private record Answer(String request, Outcome outcome) {}

    private final Database database;
    private final GroupCommit<Request<T>, Outcome> commits;
    private final BiFunction<Tx, List<T>, List<Outcome>> create;

    /** The function returns one outcome for each input, in order. */
    public Intake(String name, Database database, Clock clock, BiFunction<Tx, List<T>, List<Outcome>> create) {
        this.commits = new GroupCommit<>(name, database, clock, this::store);
        this.database = database;
        this.create = create;
    }

    public void start() {
        commits.start();
    }

    /** See {@link GroupCommit#startHelper}. */
    public void startHelper() {
        commits.startHelper();
    }

    public void stop() {
        commits.stop();
    }

    public CompletionStage<Outcome> submit(T input, int weight, @Nullable IdempotencyKey key) {
        return commits.submit(new Request<>(input, key), weight);
    }

    /** The answer that the key already has, for a caller whose input is costly to prepare. */
    public Optional<Outcome> earlier(IdempotencyKey key) {
        return Optional.ofNullable(
                        database.read(sql -> storedAnswers(sql, Stream.of(key))).get(key.id()))
                .map(first -> repeat(key, first));
    }

    // Two nodes that race with one key collide on the insert; the loser runs again and finds the winner's answer.
    private List<Outcome> store(Tx tx, List<Request<T>> requests) {
        Map<String, Answer> answers = storedAnswers(tx, requests);
        Set<String> seen = new HashSet<>(answers.keySet());
        List<Integer> fresh = IntStream.range(0, requests.size())
                .filter(i -> {
                    IdempotencyKey key = requests.get(i).key();
                    return key == null || seen.add(key.id());
                })
                .boxed()
                .toList();
        List<Outcome> created = fresh.isEmpty()
                ? List.of()
                : create.apply(
                        tx, fresh.stream().map(i -> requests.get(i).input()).toList());

        // A refusal inserts nothing to collide on, and may be the very result of the other node's success.
        answers.putAll(storedAnswers(
                tx,
                IntStream.range(0, fresh.size())
                        .filter(n -> created.get(n) instanceof Outcome.Refused)
                        .mapToObj(n -> requests.get(fresh.get(n)))
                        .toList()));

        Outcome[] outcomes = new Outcome[requests.size()];
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (int n = 0; n < fresh.size(); n++) {
            Outcome outcome = created.get(n);
            IdempotencyKey key = requests.get(fresh.get(n)).key();
            if (key != null && answers.containsKey(key.id())) {
                continue;
            }
            if (key != null) {
                if (outcome instanceof Outcome.Created made) {
                    String json = Json.write(made.answer());
                    rows.add(Sql.row(key.id(), key.request(), json, tx.now()));
                    outcome = new Outcome.Stored(json);
                }
                answers.put(key.id(), new Answer(key.request(), outcome));
            }
            outcomes[fresh.get(n)] = outcome;
        }
        tx.batch("insert into idempotency (id, request, answer, created_at) values (?,?,?,?)", rows, row -> row);
        for (int i = 0; i < outcomes.length; i++) {
            IdempotencyKey key = requests.get(i).key();
            if (outcomes[i] == null && key != null) {
                outcomes[i] = repeat(key, requireNonNull(answers.get(key.id())));
            }
        }
        return List.of(outcomes);
    }

    private static Outcome repeat(IdempotencyKey key, Answer first) {
        return first.request().equals(key.request())
                ? first.outcome()
                : new Outcome.Refused(new Problem(
                        422, "idempotency_key_reused", "This Idempotency-Key was first used with another request."));
    }

    private Map<String, Answer> storedAnswers(Tx tx, List<Request<T>> requests) {
        return storedAnswers(tx, requests.stream().flatMap(request -> Stream.ofNullable(request.key())));
    }

    private static Map<String, Answer> storedAnswers(Sql sql, Stream<IdempotencyKey> keys) {
        List<String> ids = keys.map(IdempotencyKey::id).toList();
        Map<String, Answer> answers = new HashMap<>();
        if (!ids.isEmpty()) {
            sql.list(
                            "select id, request, answer from idempotency where id" + Sql.in(ids),
                            row -> Map.entry(
                                    row.getString(1),
                                    new Answer(row.getString(2), new Outcome.Stored(row.getString(3)))),
                            ids)
                    .forEach(entry -> answers.put(entry.getKey(), entry.getValue()));
        }
        return answers;
    }
}
