package dev.docket.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.support.StillClock;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(StillClock.class)
class KeyedRowsTest {
    @Inject
    Database database;

    private List<String> insert(String prefix, int count) {
        List<String> ids =
                IntStream.range(0, count).mapToObj(i -> prefix + (1000 + i)).toList();
        database.run(tx -> tx.batch(
                "insert into timer (id, topic, due_at) values (?, 'none', ?)", ids, id -> Sql.row(id, Long.MAX_VALUE)));
        return ids;
    }

    @Test
    @Tag("server")
    void lockingOrDeletingMostOfATableDoesNotWaitForTheRest() {
        List<String> ids = insert("rival", 300);
        List<String> own = ids.subList(1, ids.size());
        database.run(rival -> {
            assertThat(rival.deleteByIds("timer", ids.subList(0, 1))).isOne();
            var deleted = CompletableFuture.supplyAsync(
                    () -> database.write(tx -> {
                        assertThat(tx.lock("timer", "id", own)).isEqualTo(own);
                        assertThat(tx.lockUnlessTaken("timer", "id", ids)).isEqualTo(own);
                        return tx.deleteByIds("timer", own);
                    }),
                    task -> new Thread(task).start());
            assertThat(deleted).succeedsWithin(Duration.ofSeconds(8)).isEqualTo(own.size());
        });
    }

    @Test
    void aKeyMatchesOnlyItself() {
        String id = insert("k\"\\é", 1).get(0);
        List<String> others =
                List.of("", id + " ", id.toUpperCase(Locale.ROOT), id + "x".repeat(2000), "\"]", "\0", "\ud83d\ude00");
        database.run(tx -> {
            assertThat(tx.lock("timer", "id", others)).isEmpty();
            assertThat(tx.lock("timer", "id", List.of(id, id))).containsExactly(id);
            assertThat(tx.deleteByIds("timer", List.of(id, id, "absent"))).isOne();
        });
    }
}
