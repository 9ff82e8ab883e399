package dev.docket.queue;

import static java.util.Objects.requireNonNull;

import dev.docket.store.Ids;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The work that somebody has claimed. The table holds only what is in flight, so it has no index but its key. */
@Singleton
public class Leases {
    private static final String TABLE = "lease";
    private static final String KEY = "token";

    private final Lanes lanes;
    private final Ids ids;

    @Inject
    Leases(Lanes lanes, Ids ids) {
        this.lanes = lanes;
        this.ids = ids;
    }

    /** Claims the oldest tickets of a lane. Those that shared a row there share a token. */
    public List<Claim> claim(Tx tx, String lane, int most, String holder, Duration time) {
        List<Lease> leases = lanes.takeBundles(tx, lane, most).stream()
                .map(bundle -> new Lease(bundle, ids.next(), holder, tx.now(), tx.now() + time.toMillis()))
                .toList();
        tx.batch(
                "insert into lease (" + Lease.COLUMNS + ") values (?,?,?,?,?,?,?,?)",
                leases,
                lease -> Sql.row(
                        lane,
                        lease.bundle().dueAt(),
                        lease.bundle().expiresAt(),
                        lease.bundle().storedIds(),
                        lease.token(),
                        holder,
                        lease.claimedAt(),
                        lease.heldUntil()));
        leases.forEach(lease -> count(tx, lease, lease.bundle().size()));
        return Lease.claims(leases);
    }

    /** The fence: ends these claims as far as they still hold, and returns those that did. */
    public Set<Claim> end(Tx tx, Collection<Claim> claims) {
        Map<String, Set<String>> ending = claims.stream()
                .collect(Collectors.groupingBy(Claim::token, Collectors.mapping(Claim::id, Collectors.toSet())));
        Map<String, Set<String>> held = new HashMap<>();
        List<String> emptied = new ArrayList<>();
        List<@Nullable Object[]> shrunk = new ArrayList<>();
        for (Lease lease : lock(tx, ending.keySet(), tx.flavor().forUpdate())) {
            Bundle rest = lease.bundle().without(requireNonNull(ending.get(lease.token())));
            held.put(lease.token(), new HashSet<>(lease.bundle().ids()));
            count(tx, lease, rest.size() - lease.bundle().size());
            if (rest.size() == 0) {
                emptied.add(lease.token());
            } else {
                shrunk.add(Sql.row(rest.storedIds(), lease.token()));
            }
        }
        tx.deleteByKeys(TABLE, KEY, emptied);
        tx.batch("update lease set ids = ? where token = ?", shrunk, row -> row);
        return claims.stream()
                .filter(claim -> held.getOrDefault(claim.token(), Set.of()).contains(claim.id()))
                .collect(Collectors.toSet());
    }

    /** Ends whatever is still claimed under these tokens. */
    public void revoke(Tx tx, Collection<String> tokens) {
        delete(tx, lock(tx, tokens, tx.flavor().forUpdate()));
    }

    /** Gives back work that was never begun, to its old place. Returns the claims that were still held. */
    Set<Claim> release(Tx tx, Collection<Claim> claims) {
        Set<Claim> held = end(tx, claims);
        lanes.addBundled(tx, held.stream().map(Claim::ticket).toList());
        return held;
    }

    void renew(Tx tx, Collection<Claim> claims, Duration time) {
        tx.batch(
                "update lease set held_until = ? where token = ?",
                claims.stream().map(Claim::token).distinct().sorted().toList(),
                token -> Sql.row(tx.now() + time.toMillis(), token));
    }

    /**
     * A topic's tickets that are claimed. Read them before the rows that they stand for: a row that has moved on in
     * between then has another ticket, or none.
     */
    public static Set<Ticket> claimed(Sql sql, String topic) {
        return tickets(sql, "lane like ?", topic + "/%");
    }

    /** The same, but only those that share a lease with this id. */
    public static Set<Ticket> claimedWith(Sql sql, String id) {
        return tickets(sql, "instr(ids, ?) > 0", id);
    }

    private static Set<Ticket> tickets(Sql sql, String condition, String argument) {
        return new HashSet<>(Bundle.tickets(
                sql.list("select " + Bundle.COLUMNS + " from lease where " + condition, Bundle::read, argument)));
    }

    /** Returns their tokens. */
    List<String> lapsed(Sql sql, long now, int most) {
        return sql.list("select token from lease where held_until <= ? limit ?", row -> row.getString(1), now, most);
    }

    /** Ends those of the leases that have not been renewed or ended in the meantime. */
    List<Claim> endLapsed(Tx tx, List<String> tokens) {
        List<Lease> lapsed = lock(tx, tokens, tx.flavor().skipLocked()).stream()
                .filter(lease -> lease.heldUntil() <= tx.now())
                .toList();
        delete(tx, lapsed);
        return Lease.claims(lapsed);
    }

    /** The counter of a topic's claims. */
    public static String counter(String topic) {
        return "leases." + topic;
    }

    private static List<Lease> lock(Tx tx, Collection<String> tokens, String locking) {
        return tx.byKeys(Lease.COLUMNS, TABLE, KEY, tokens, locking, Lease::read);
    }

    private static void delete(Tx tx, List<Lease> leases) {
        tx.deleteByKeys(TABLE, KEY, leases.stream().map(Lease::token).toList());
        leases.forEach(lease -> count(tx, lease, -lease.bundle().size()));
    }

    private static void count(Tx tx, Lease lease, int change) {
        tx.count(counter(Ticket.topicOf(lease.bundle().lane())), change);
    }
}
