package dev.docket.queue;

import dev.docket.delay.Wakeups;
import dev.docket.store.Flavor;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** The work that can start now. Whoever takes a ticket out has the sole right to change what it stands for. */
@Singleton
public class Lanes {
    private static final String BY_KEY = " where lane = ? and due_at = ? and id = ?";

    private final Wakeups wakeups;

    @Inject
    Lanes(Wakeups wakeups) {
        this.wakeups = wakeups;
    }

    /** Gives each ticket a row, so that rival claims keep the exact order. After the commit, the lanes are signalled. */
    public void add(Tx tx, List<Ticket> tickets) {
        insert(tx, tickets.stream().map(Bundle::alone).toList());
    }

    /** The same for much less work, but a claim passes over a whole {@link Bundle} that another is taking from. */
    public void addBundled(Tx tx, List<Ticket> tickets) {
        insert(tx, Bundle.pack(tickets));
    }

    private void insert(Tx tx, List<Bundle> bundles) {
        tx.batch(
                "insert into ready (" + Bundle.COLUMNS + ", id) values (?,?,?,?,?)",
                bundles,
                bundle ->
                        Sql.row(bundle.lane(), bundle.dueAt(), bundle.expiresAt(), bundle.storedIds(), bundle.last()));
        tx.afterCommit(() -> bundles.stream().map(Bundle::lane).distinct().forEach(wakeups::signal));
    }

    /** Takes the oldest tickets that nobody else is taking. */
    public List<Ticket> take(Tx tx, String lane, int most) {
        return Bundle.tickets(takeBundles(tx, lane, most));
    }

    List<Bundle> takeBundles(Tx tx, String lane, int most) {
        List<Bundle> taken = new ArrayList<>();
        List<Bundle> emptied = new ArrayList<>();
        int wanted = most;
        for (Bundle bundle : enoughFor(most, rows -> tx.list(takeQuery(tx.flavor()), Bundle::read, lane, rows))) {
            if (bundle.size() <= wanted) {
                taken.add(bundle);
                emptied.add(bundle);
                wanted -= bundle.size();
                continue;
            }
            if (wanted > 0) {
                taken.add(bundle.slice(0, wanted));
                tx.update(
                        "update ready set ids = ?" + BY_KEY,
                        bundle.slice(wanted, bundle.size()).storedIds(),
                        lane,
                        bundle.dueAt(),
                        bundle.last());
            }
            // A rival has passed over what is locked here, and may have taken the lane for empty.
            tx.afterCommit(() -> wakeups.signal(lane));
            break;
        }
        delete(tx, emptied);
        return taken;
    }

    // How many rows hold that many tickets shows only once some are read.
    private static List<Bundle> enoughFor(int tickets, IntFunction<List<Bundle>> firstRows) {
        int rows = (tickets + Bundle.LARGEST - 1) / Bundle.LARGEST;
        while (true) {
            List<Bundle> head = firstRows.apply(rows);
            int found = head.stream().mapToInt(Bundle::size).sum();
            if (found >= tickets || head.size() < rows) {
                return head;
            }
            rows = (rows * tickets + found - 1) / found;
        }
    }

    /** It must not sort: a sort locks the whole lane, and leaves nothing for a second claimer. */
    static String takeQuery(Flavor flavor) {
        return "select " + Bundle.COLUMNS + " from " + flavor.byKey("ready")
                + " where lane = ? order by due_at, id limit ?" + flavor.skipLocked();
    }

    /** Returns whether the ticket was still in its lane. */
    public boolean withdraw(Tx tx, Ticket ticket) {
        return !withdraw(tx, List.of(ticket)).isEmpty();
    }

    /** Returns the ids of the tickets that were still in their lanes. */
    public Set<String> withdraw(Tx tx, List<Ticket> tickets) {
        Set<String> withdrawn = new HashSet<>();
        // In the order of the key, or two bulk cancels could each wait for the other.
        for (Bundle wanted : Bundle.pack(tickets).stream().sorted(Bundle.BY_KEY).toList()) {
            Set<String> left = new HashSet<>(wanted.ids());
            for (var found = holding(tx, wanted, left); found.isPresent(); found = holding(tx, wanted, left)) {
                Bundle row = found.get();
                // If the row has changed since it was read, the next round finds what became of it.
                if (tx.update(
                                "delete from ready" + BY_KEY + " and ids = ?",
                                row.lane(),
                                row.dueAt(),
                                row.last(),
                                row.storedIds())
                        == 1) {
                    Bundle rest = row.without(left);
                    insert(tx, rest.size() == 0 ? List.of() : List.of(rest));
                    row.ids().stream().filter(left::remove).forEach(withdrawn::add);
                }
            }
        }
        return withdrawn;
    }

    /** The first row that holds any of the ids. */
    private static Optional<Bundle> holding(Sql sql, Bundle wanted, Set<String> ids) {
        if (ids.isEmpty()) {
            return Optional.empty();
        }
        return sql.first(
                "select " + Bundle.COLUMNS + " from " + sql.flavor().byKey("ready")
                        + " where lane = ? and due_at = ? and id >= ? and ids < ? and ("
                        + String.join(" or ", Collections.nCopies(ids.size(), "instr(ids, ?) > 0"))
                        + ") order by id limit 1",
                Bundle::read,
                wanted.lane(),
                wanted.dueAt(),
                Collections.min(ids),
                Collections.max(ids) + "~",
                ids);
    }

    /** The place of a ticket in a lane without bundles, from 1, counting no further than the limit. */
    public int position(Sql sql, Ticket ticket, int limit) {
        return 1
                + sql.first(
                                "select count(*) from (select 1 from "
                                        + sql.flavor().byKey("ready")
                                        + " where lane = ? and due_at <= ? and (due_at < ? or id < ?) limit ?) ahead",
                                row -> row.getInt(1),
                                ticket.lane(),
                                ticket.dueAt(),
                                ticket.dueAt(),
                                ticket.id(),
                                limit)
                        .orElseThrow();
    }

    /** Each lane that has work, with the due time of its oldest. It reads one index entry a lane. */
    public Map<String, Long> heads(Sql sql) {
        String query = sql.flavor()
                .either("""
                        with recursive lanes (name) as (
                            select min(lane) from ready
                            union all
                            select (select min(lane) from ready where lane > name) from lanes where name is not null)
                        select name, (select min(due_at) from ready where lane = name) from lanes where name is not null
                        """, "select lane, min(due_at) from ready force index for group by (primary) group by lane");
        return sql.list(query, row -> Map.entry(row.getString(1), row.getLong(2))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    boolean anyExpired(Sql sql, long now) {
        return !expired(sql, now, 1, "").isEmpty();
    }

    /** Takes whole rows, until it has about as many tickets as wanted. Fewer means that no more have expired. */
    List<Ticket> takeExpired(Tx tx, int wanted) {
        List<Bundle> bundles = new ArrayList<>();
        int found = 0;
        for (Bundle bundle : enoughFor(
                wanted, rows -> expired(tx, tx.now(), rows, tx.flavor().skipLocked()))) {
            if (found < wanted) {
                bundles.add(bundle);
                found += bundle.size();
            }
        }
        delete(tx, bundles);
        return Bundle.tickets(bundles);
    }

    private static List<Bundle> expired(Sql sql, long now, int most, String locking) {
        return sql.list(
                "select " + Bundle.COLUMNS + " from " + sql.flavor().byIndex("ready", "ready_by_expiry")
                        + " where expires_at <= ? order by expires_at limit ?" + locking,
                Bundle::read,
                now,
                most);
    }

    /** For tickets that came by {@link #add}. */
    public void remove(Tx tx, List<Ticket> tickets) {
        delete(tx, tickets.stream().map(Bundle::alone).toList());
    }

    // A server deleting by IN or OR over a composite key locks neighbouring rows and deadlocks; a join goes by exact
    // key. Lanes and ids hold nothing that JSON would have to escape.
    private static void delete(Tx tx, List<Bundle> bundles) {
        if (bundles.isEmpty()) {
            return;
        }
        StringJoiner keys = new StringJoiner(",", "[", "]");
        bundles.forEach(row -> keys.add("[\"" + row.lane() + "\"," + row.dueAt() + ",\"" + row.last() + "\"]"));
        tx.update(tx.flavor().either("""
                                delete from ready where (lane, due_at, id) in
                                    (select value ->> 0, value ->> 1, value ->> 2 from json_each(?))
                                """, """
                                delete ready from json_table(?, '$[*]' columns (
                                    lane varbinary(80) path '$[0]', due_at bigint path '$[1]', id varbinary(24) path '$[2]')) k
                                straight_join ready force index (primary)
                                on ready.lane = k.lane and ready.due_at = k.due_at and ready.id = k.id
                                """), keys.toString());
    }
}
