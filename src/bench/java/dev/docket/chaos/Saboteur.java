package dev.docket.chaos;

import static dev.docket.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.chaos.Cluster.Seat;
import dev.docket.support.DatabaseProxy;
import dev.docket.support.MockProvider;
import dev.docket.support.PrivateRedis;
import dev.docket.support.WatchedRedis;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Causes the faults. Each method returns when its fault has ended. */
final class Saboteur {
    // Past the lease, the sweep that follows it and the pause before a resend, so the node wakes to find its work gone.
    private static final long WORKER_FREEZE_MILLIS = Cluster.LEASE_MILLIS + 2200;
    private static final long API_FREEZE_MILLIS = Cluster.LEASE_MILLIS + 300;
    private static final int COMMITS_TO_CUT = 12;
    private static final long LARGEST_DISK_TO_FILL = 1L << 30;

    /** Statements that mark each kind of transaction. */
    private static final List<String> WRITES = List.of(
            "insert into message",
            "insert into orders",
            "insert into lease",
            "insert into attempt",
            "delete timer",
            "update orders",
            "update delivery",
            "update campaign");

    private final Site site;
    private final Ledger ledger;

    Saboteur(Site site, Ledger ledger) {
        this.site = site;
        this.ledger = ledger;
    }

    void cause(Fault fault, Random random) throws Exception {
        long span = 1000L + random.nextInt(1000);
        switch (fault) {
            case WORKER_KILL -> kill(one("worker", random), span / 2);
            case API_KILL -> kill(one("api", random), span / 2);
            case WORKER_FREEZE -> one("worker", random).freeze(WORKER_FREEZE_MILLIS);
            case API_FREEZE -> one("api", random).freeze(API_FREEZE_MILLIS);
            case ROLLING_RESTART -> restartAll(random);
            case CLOCK_JUMP -> {
                site.swapClocks();
                Time.pass(2000);
            }
            case DATABASE_KILL -> {
                site.server.orElseThrow().kill();
                // After the longer outage every lease has lapsed, though its owner is alive.
                Time.pass(random.nextBoolean() ? span / 2 : Cluster.LEASE_MILLIS);
                site.server.orElseThrow().start();
            }
            case COMMITS_CUT -> cutCommits(site.proxy.orElseThrow(), random);
            case DISK_FULL -> fillDisk(span);
            case SECOND_PROCESS -> runSecondProcess(span, random);
            case REDIS_FLUSH -> {
                for (int i = 0; i < 4; i++) {
                    site.redis().flush();
                    Time.pass(span / 4);
                }
            }
            case REDIS_FULL -> {
                site.redis().setFull(true);
                Time.pass(span);
                site.redis().setFull(false);
            }
            case REDIS_KILL -> {
                site.redis().stop();
                Time.pass(span);
                site.redis().start();
            }
            case REDIS_FREEZE -> {
                site.redis().freeze();
                Time.pass(span + 1000);
                site.redis().thaw();
            }
            case FAILOVER_AFTER_KILL, FAILOVER_AFTER_FREEZE ->
                failOver(site.watchedRedis.orElseThrow(), fault == Fault.FAILOVER_AFTER_KILL);
            case PROVIDER_HANG -> upsetProvider(span, random, MockProvider.HANG);
            case PROVIDER_RESET -> upsetProvider(span, random, MockProvider.RESET);
            case PROVIDER_THROTTLE -> upsetProvider(span, random, Gateway.THROTTLED);
            case PROVIDER_NONSENSE -> upsetProvider(span, random, Gateway.NONSENSE);
        }
    }

    private Seat one(String role, Random random) {
        List<Seat> seats = site.cluster.with(role);
        // On SQLite, a second process is its own fault's business.
        return seats.get(site.database.isServer() ? random.nextInt(seats.size()) : 0);
    }

    private static void kill(Seat seat, long downMillis) {
        seat.kill();
        Time.pass(downMillis);
        seat.launch();
        seat.awaitReady();
    }

    /** One node of each role at a time, as Kubernetes replaces two deployments. */
    private void restartAll(Random random) throws Exception {
        List<List<Seat>> deployments = site.database.isServer()
                ? List.of(site.cluster.with("api"), site.cluster.with("worker"))
                : List.of(List.of(one("worker", random)));
        Crowd crowd = new Crowd(random);
        for (List<Seat> seats : deployments) {
            crowd.once(_ -> seats.forEach(seat -> {
                seat.stop();
                seat.launch();
                seat.awaitReady();
            }));
        }
        crowd.join();
    }

    private void cutCommits(DatabaseProxy proxy, Random random) {
        long deadline = Time.now() + 30_000;
        for (int cuts = 0; cuts < COMMITS_TO_CUT; cuts += proxy.disarm() ? 0 : 1) {
            if (Time.now() > deadline) {
                ledger.check(Rule.RESUMES, false, "the nodes behind the proxy no longer commit");
                return;
            }
            String statement = WRITES.get(random.nextInt(WRITES.size()));
            if (random.nextInt(3) == 0) {
                proxy.dropCommitAfter(statement);
            } else {
                proxy.loseCommitAfter(statement);
            }
            Time.pass(100);
        }
    }

    /** Keeps it full for this long after the first call that it made the node refuse. */
    private void fillDisk(long millis) throws IOException {
        FileStore disk = Files.getFileStore(site.folder);
        if (disk.getTotalSpace() > LARGEST_DISK_TO_FILL) {
            throw new IllegalStateException("The data is not on a small disk of its own: run scripts/chaos --sqlite");
        }
        Path ballast = site.folder.resolve("ballast");
        byte[] block = new byte[1 << 20];
        try (OutputStream out = Files.newOutputStream(ballast)) {
            while (true) {
                out.write(block);
            }
        } catch (IOException full) {
            long from = Time.now();
            eventually(() -> assertThat(ledger.setbacksBetween(from, Long.MAX_VALUE))
                    .as("refusals after: %s", full)
                    .isPositive());
            Time.pass(millis);
        } finally {
            Files.delete(ballast);
        }
    }

    private void runSecondProcess(long millis, Random random) {
        Seat second = site.cluster.add("api,worker", Map.of());
        second.awaitReady();
        Time.pass(millis + 1000);
        site.cluster.remove(second);
        if (random.nextBoolean()) {
            second.kill();
        } else {
            second.stop();
        }
    }

    private static void failOver(WatchedRedis redis, boolean kill) throws IOException {
        redis.awaitReplica();
        PrivateRedis old = redis.master();
        if (kill) {
            old.stop();
            redis.awaitFailover();
            old.start();
        } else {
            old.freeze();
            redis.awaitFailover();
            old.thaw();
        }
        redis.follow();
    }

    private void upsetProvider(long millis, Random random, int... answers) {
        site.gateway.misbehave(random.nextBoolean() ? 1 : 0.3, answers);
        Time.pass(millis);
        site.gateway.behave();
    }
}
