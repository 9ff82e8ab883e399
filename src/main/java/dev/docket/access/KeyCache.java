package dev.docket.access;

import dev.docket.store.Database;
import dev.docket.store.Loop;
import dev.docket.store.Service;
import dev.docket.store.Sql;
import dev.docket.store.Unavailable;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusPrincipal;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Knows the keys that are in use, by digest. What the database said is trusted for a few seconds and asked again before
 * they end, so a busy key never waits, a deleted one dies without any message between nodes, and an idle node asks
 * nothing. Ages are measured on the monotonic clock, which no correction of the time can stretch.
 */
@Singleton
class KeyCache implements Service {
    private static final long TRUSTED_NANOS = TimeUnit.SECONDS.toNanos(4);
    private static final long REFRESHED_NANOS = TRUSTED_NANOS / 2;
    // However many keys are due to be checked, they cost the database one query in this time.
    private static final long GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int MOST_WANTED = 2000;

    private record Known(Optional<SecurityIdentity> identity, long askedAt) {}

    private final Database database;
    private final Loop loop;
    private final Map<String, Known> known = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Optional<SecurityIdentity>>> wanted = new HashMap<>();
    private boolean running;
    private long sweptAt = System.nanoTime();

    @Inject
    KeyCache(Database database, Clock clock) {
        this.database = database;
        this.loop = new Loop("keys", clock, this::step);
    }

    @Override
    public Stage stage() {
        return Stage.CONNECTIONS;
    }

    @Override
    public synchronized void start(String installation) {
        running = true;
        loop.start();
    }

    @Override
    public void stop() {
        synchronized (this) {
            running = false;
        }
        loop.stop();
    }

    /** Never blocks. The answer fails if the database has to be asked and cannot be. */
    CompletableFuture<Optional<SecurityIdentity>> identify(String digest) {
        Known entry = known.get(digest);
        long age = entry == null ? Long.MAX_VALUE : System.nanoTime() - entry.askedAt();
        if (entry == null || age >= TRUSTED_NANOS) {
            return ask(digest);
        }
        if (age >= REFRESHED_NANOS) {
            var _ = ask(digest);
        }
        return CompletableFuture.completedFuture(entry.identity());
    }

    /** Spares the node that deleted a key the wait. */
    void revoke(String digest) {
        known.put(digest, new Known(Optional.empty(), System.nanoTime()));
    }

    private synchronized CompletableFuture<Optional<SecurityIdentity>> ask(String digest) {
        if (!running || (wanted.size() >= MOST_WANTED && !wanted.containsKey(digest))) {
            return CompletableFuture.failedFuture(new Unavailable("overloaded", "No key can be looked up just now."));
        }
        loop.wake();
        return wanted.computeIfAbsent(digest, absent -> new CompletableFuture<>());
    }

    private synchronized Map<String, CompletableFuture<Optional<SecurityIdentity>>> takeWanted() {
        var taken = Map.copyOf(wanted);
        wanted.clear();
        return taken;
    }

    private long step() {
        var answers = takeWanted();
        if (answers.isEmpty()) {
            return Loop.IDLE;
        }
        long now = System.nanoTime();
        try {
            Map<String, SecurityIdentity> found = read(List.copyOf(answers.keySet()));
            answers.forEach((digest, answer) ->
                    answer.complete(remember(digest, new Known(Optional.ofNullable(found.get(digest)), now))));
        } catch (RuntimeException e) {
            // Not rethrown: the callers are told, and the next of them is the retry.
            answers.values().forEach(answer -> answer.completeExceptionally(e));
        }
        if (now - sweptAt >= TRUSTED_NANOS) {
            known.values().removeIf(entry -> now - entry.askedAt() >= TRUSTED_NANOS);
            sweptAt = now;
        }
        LockSupport.parkNanos(GAP_NANOS);
        return Loop.IDLE;
    }

    // A query that began before a revocation must not undo it.
    private Optional<SecurityIdentity> remember(String digest, Known entry) {
        return known.merge(digest, entry, (old, fresh) -> old.askedAt() - fresh.askedAt() > 0 ? old : fresh)
                .identity();
    }

    private Map<String, SecurityIdentity> read(List<String> digests) {
        Map<String, SecurityIdentity> found = new HashMap<>();
        database.read(sql -> sql.list(
                        "select digest, id, role, merchant from api_key where digest" + Sql.in(digests),
                        row -> Map.entry(row.getString(1), identity(row)),
                        digests))
                .forEach(key -> found.put(key.getKey(), key.getValue()));
        return found;
    }

    /** Reads a key's id, role and merchant from the row's second to fourth columns. */
    static SecurityIdentity identity(ResultSet row) throws SQLException {
        QuarkusSecurityIdentity.Builder identity = QuarkusSecurityIdentity.builder()
                .setPrincipal(new QuarkusPrincipal(row.getString(2)))
                .addRole(row.getString(3));
        String merchant = row.getString(4);
        return (merchant == null ? identity : identity.addAttribute(Role.MERCHANT_ATTRIBUTE, merchant)).build();
    }
}
