package dev.docket.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.store.Counters;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import dev.docket.support.Parallel;
import dev.docket.support.StillClock;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tickets that share rows must behave as if each had its own. */
@QuarkusTest
@TestProfile(StillClock.class)
class BundlesTest {
    private static final Duration LONG = Duration.ofDays(1000);

    @Inject
    Database database;

    @Inject
    Lanes lanes;

    @Inject
    Leases leases;

    @Inject
    Ids ids;

    private List<Ticket> fill(String lane, long dueAt, int count) {
        List<Ticket> tickets = Stream.generate(() -> new Ticket(lane, dueAt, ids.next(), Ticket.NEVER))
                .limit(count)
                .toList();
        database.run(tx -> lanes.addBundled(tx, tickets));
        return tickets;
    }

    private static <T> List<T> some(Collection<T> all, Random random) {
        int oneIn = 1 + random.nextInt(20);
        return all.stream().filter(any -> random.nextInt(oneIn) == 0).toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anyRunOfAddsClaimsWithdrawalsEndsAndReleasesKeepsEachTicketInOnePlace(int seed) {
        Random random = new Random(seed);
        String topic = "model" + seed;
        String lane = topic + "/a";
        List<Ticket> made = new ArrayList<>();
        List<Claim> claims = new ArrayList<>();
        Set<Ticket> waiting = new HashSet<>();
        Set<Claim> held = new HashSet<>();
        for (int step = 0; step < 150; step++) {
            switch (random.nextInt(5)) {
                case 0 -> {
                    List<Ticket> added =
                            fill(lane, random.nextInt(4), 1 + random.nextInt(random.nextBoolean() ? 3 : 200));
                    made.addAll(added);
                    waiting.addAll(added);
                }
                case 1 -> {
                    int most = random.nextInt(random.nextBoolean() ? 4 : 150);
                    List<Claim> got = database.write(tx -> leases.claim(tx, lane, most, "test", LONG));
                    assertThat(got.stream().map(claim -> claim.ticket().dueAt()))
                            .containsExactlyElementsOf(waiting.stream()
                                    .map(Ticket::dueAt)
                                    .sorted()
                                    .limit(most)
                                    .toList());
                    got.forEach(
                            claim -> assertThat(waiting.remove(claim.ticket())).isTrue());
                    claims.addAll(got);
                    held.addAll(got);
                }
                case 2 -> {
                    List<Ticket> wanted = some(made, random);
                    Set<String> withdrawn = database.write(tx -> lanes.withdraw(tx, wanted));
                    assertThat(withdrawn)
                            .isEqualTo(wanted.stream()
                                    .filter(waiting::remove)
                                    .map(Ticket::id)
                                    .collect(Collectors.toSet()));
                }
                default -> {
                    List<Claim> chosen = some(claims, random);
                    boolean release = random.nextBoolean();
                    Set<Claim> ended =
                            database.write(tx -> release ? leases.release(tx, chosen) : leases.end(tx, chosen));
                    assertThat(ended)
                            .isEqualTo(chosen.stream().filter(held::remove).collect(Collectors.toSet()));
                    if (release) {
                        ended.forEach(claim -> waiting.add(claim.ticket()));
                    }
                }
            }
            Set<Ticket> claimed = database.read(sql -> Leases.claimed(sql, topic));
            assertThat(claimed).isEqualTo(held.stream().map(Claim::ticket).collect(Collectors.toSet()));
            assertThat(database.read(Counters::read).getOrDefault(Leases.counter(topic), 0L))
                    .isEqualTo(held.size());
        }
        List<Ticket> rest = database.write(tx -> lanes.take(tx, lane, made.size()));
        assertThat(rest).hasSameSizeAs(waiting).containsAll(waiting);
        database.run(tx -> leases.end(tx, held));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, Bundle.LARGEST})
    void expiryTakesAboutAsManyTicketsAsWantedHoweverTheyShareRows(int perRow) {
        // One transaction, so that the node's own upkeep never sees them.
        database.run(tx -> {
            List<Ticket> tickets = new ArrayList<>();
            for (int i = 0; i < 300; i++) {
                tickets.add(new Ticket("stale/a", i / perRow, ids.next(), 1));
            }
            lanes.addBundled(tx, tickets);

            List<Ticket> first = lanes.takeExpired(tx, 200);
            assertThat(first).hasSizeBetween(200, 200 + perRow - 1);
            assertThat(Stream.concat(first.stream(), lanes.takeExpired(tx, 200).stream()))
                    .filteredOn(ticket -> ticket.lane().equals("stale/a"))
                    .containsExactlyInAnyOrderElementsOf(tickets);
        });
    }

    @Test
    void whatIsStoredTogetherIsServedInOrderFromFewRows() {
        List<Ticket> tickets = fill("few/a", 1, 10 * Bundle.LARGEST);

        Optional<Integer> rows = database.read(
                sql -> sql.first("select count(*) from ready where lane = ?", row -> row.getInt(1), "few/a"));
        assertThat(rows).contains(10);
        List<Ticket> served = new ArrayList<>();
        while (served.size() < tickets.size()) {
            served.addAll(database.write(tx -> lanes.take(tx, "few/a", 40)));
        }
        assertThat(served).isEqualTo(tickets);
    }

    @Test
    @Tag("server")
    void aSecondClaimerGetsTheNextBundleAndTheRestOfTheFirstStaysAhead() {
        List<Ticket> tickets = fill("rivals/b", 1, 3 * Bundle.LARGEST);

        database.run(first -> {
            assertThat(lanes.take(first, "rivals/b", 5)).isEqualTo(tickets.subList(0, 5));
            var rival = CompletableFuture.supplyAsync(
                    () -> database.write(second -> lanes.take(second, "rivals/b", 5)),
                    task -> new Thread(task).start());
            assertThat(rival)
                    .succeedsWithin(Duration.ofSeconds(8))
                    .isEqualTo(tickets.subList(Bundle.LARGEST, Bundle.LARGEST + 5));
        });

        List<Ticket> next = database.write(tx -> lanes.take(tx, "rivals/b", 1));
        assertThat(next).containsExactly(tickets.get(5));
    }

    @Test
    @Tag("server")
    void rivalClaimsAndWithdrawalsGetEachTicketExactlyOnce() throws Exception {
        List<Ticket> tickets = fill("race/a", 1, 5 * Bundle.LARGEST);
        List<String> got = Collections.synchronizedList(new ArrayList<>());

        Parallel.run(4, side -> {
            Random random = new Random(side);
            for (int i = 0; i < 60; i++) {
                Ticket wanted = tickets.get(Math.min(tickets.size() - 1, 4 * i + random.nextInt(10)));
                got.addAll(database.<Collection<String>>write(tx -> side % 2 == 0
                        ? lanes.withdraw(tx, List.of(wanted))
                        : lanes.take(tx, "race/a", 2).stream().map(Ticket::id).toList()));
            }
            return side;
        });

        database.write(tx -> lanes.take(tx, "race/a", tickets.size())).forEach(ticket -> got.add(ticket.id()));
        assertThat(got)
                .containsExactlyInAnyOrderElementsOf(
                        tickets.stream().map(Ticket::id).toList());
    }
}
