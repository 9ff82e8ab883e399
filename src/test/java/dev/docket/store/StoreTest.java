package dev.docket.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.docket.support.StillClock;
import dev.docket.support.TestClock;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(StillClock.class)
class StoreTest {
    @Inject
    Database database;

    @Inject
    TestClock clock;

    @Inject
    Flyway flyway;

    @Test
    void theVersionInTheCodeIsThatOfTheLastMigration() {
        var all = flyway.info().all();
        assertThat(all[all.length - 1].getVersion().getMajor()).isEqualTo(Migrations.VERSION);
        Optional<Integer> stored =
                database.read(sql -> sql.first("select version from installation", row -> row.getInt(1)));
        assertThat(stored).contains(Migrations.VERSION);
    }

    @Test
    void aBadRequestFailsAloneAndLeavesNoTrace() {
        AtomicInteger largestGroup = new AtomicInteger();
        GroupCommit<Integer, Integer> commits = new GroupCommit<>("test", database, clock, (tx, numbers) -> {
            largestGroup.accumulateAndGet(numbers.size(), Math::max);
            tx.update("insert into counter values (?, 0, ?)", "test.group." + numbers.get(0), numbers.size());
            return numbers.stream().map(number -> 100 / (number - 7)).toList();
        });
        List<CompletableFuture<Integer>> answers =
                IntStream.range(0, 20).mapToObj(i -> commits.submit(i, 1)).toList();
        commits.start();
        commits.stop();

        assertThat(largestGroup).hasValue(20);
        for (int i = 0; i < 20; i++) {
            if (i == 7) {
                assertThat(answers.get(i)).isCompletedExceptionally();
            } else {
                assertThat(answers.get(i)).isCompletedWithValue(100 / (i - 7));
            }
        }
        assertThat(database.read(Counters::read).entrySet().stream()
                        .filter(counter -> counter.getKey().startsWith("test.group."))
                        .mapToLong(Map.Entry::getValue)
                        .sum())
                .isEqualTo(19);
    }

    @Test
    @org.junit.jupiter.api.Tag("server")
    void aHelperCommitsAWholeGroupWhileAnotherIsUnderWay() {
        CountDownLatch bothBegun = new CountDownLatch(2);
        GroupCommit<Integer, Integer> commits = new GroupCommit<>("test", database, clock, (tx, numbers) -> {
            bothBegun.countDown();
            await().until(() -> bothBegun.getCount() == 0);
            return numbers;
        });
        commits.start();
        commits.startHelper();

        List<CompletableFuture<Integer>> answers = List.of(commits.submit(0, 1000), commits.submit(1, 1000));

        assertThat(answers.stream().map(CompletableFuture::join)).containsExactly(0, 1);
        commits.stop();
    }

    @Test
    void aFullIntakeRefusesAtOnce() {
        GroupCommit<Integer, Integer> commits = new GroupCommit<>("test", database, clock, (tx, numbers) -> numbers);
        CompletableFuture<Integer> taken = commits.submit(1, 20_000);

        assertThatThrownBy(() -> commits.submit(2, 1).join()).isInstanceOf(Unavailable.class);
        commits.stop();
        assertThat(taken).isCompletedWithValue(1);
    }

    @Test
    @org.junit.jupiter.api.Tag("server")
    void theVictimOfADeadlockIsRunAgainWhole() throws Exception {
        database.run(tx -> tx.update("insert into counter values ('test.a', 0, 0), ('test.b', 0, 0)"));
        CountDownLatch bothHoldOne = new CountDownLatch(2);
        AtomicInteger runs = new AtomicInteger();
        AtomicInteger commits = new AtomicInteger();
        String add = "update counter set total = total + 1 where name = ? and stripe = 0";

        dev.docket.support.Parallel.run(
                2,
                side -> database.write(tx -> {
                    runs.incrementAndGet();
                    tx.afterCommit(commits::incrementAndGet);
                    tx.update(add, side == 0 ? "test.a" : "test.b");
                    bothHoldOne.countDown();
                    await().until(() -> bothHoldOne.getCount() == 0);
                    return tx.update(add, side == 0 ? "test.b" : "test.a");
                }));

        assertThat(runs).hasValue(3);
        assertThat(commits).hasValue(2);
        assertThat(database.read(Counters::read)).containsEntry("test.a", 2L).containsEntry("test.b", 2L);
    }
}
