package dev.docket.queue;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tickets that differ only in their ids, and share a row. A row costs the database about as much to lock and delete as
 * a message costs to store, so under load the queue moves them by the dozen.
 *
 * @param ids in order; the last is part of the row's key
 */
record Bundle(String lane, long dueAt, long expiresAt, List<String> ids) {
    /** The row is written again whenever it loses some, so it stays small. */
    static final int LARGEST = 64;

    static final String COLUMNS = "lane, due_at, expires_at, ids";

    static final Comparator<Bundle> BY_KEY =
            Comparator.comparing(Bundle::lane).thenComparingLong(Bundle::dueAt).thenComparing(Bundle::last);

    private record Place(String lane, long dueAt, long expiresAt) {}

    static Bundle alone(Ticket ticket) {
        return new Bundle(ticket.lane(), ticket.dueAt(), ticket.expiresAt(), List.of(ticket.id()));
    }

    static List<Bundle> pack(List<Ticket> tickets) {
        Map<Place, List<String>> places = new LinkedHashMap<>();
        for (Ticket ticket : tickets) {
            places.computeIfAbsent(
                            new Place(ticket.lane(), ticket.dueAt(), ticket.expiresAt()), place -> new ArrayList<>())
                    .add(ticket.id());
        }
        List<Bundle> bundles = new ArrayList<>();
        places.forEach((place, ids) -> {
            Collections.sort(ids);
            for (int from = 0; from < ids.size(); from += LARGEST) {
                bundles.add(new Bundle(
                        place.lane(),
                        place.dueAt(),
                        place.expiresAt(),
                        ids.subList(from, Math.min(ids.size(), from + LARGEST))));
            }
        });
        return bundles;
    }

    static Bundle read(ResultSet row) throws SQLException {
        return new Bundle(
                row.getString(1),
                row.getLong(2),
                row.getLong(3),
                List.of(row.getString(4).split(" ")));
    }

    String storedIds() {
        return String.join(" ", ids);
    }

    String last() {
        return ids.getLast();
    }

    int size() {
        return ids.size();
    }

    Bundle slice(int from, int to) {
        return new Bundle(lane, dueAt, expiresAt, ids.subList(from, to));
    }

    Bundle without(Set<String> gone) {
        return new Bundle(
                lane,
                dueAt,
                expiresAt,
                ids.stream().filter(id -> !gone.contains(id)).toList());
    }

    Stream<Ticket> tickets() {
        return ids.stream().map(id -> new Ticket(lane, dueAt, id, expiresAt));
    }

    static List<Ticket> tickets(List<Bundle> bundles) {
        return bundles.stream().flatMap(Bundle::tickets).toList();
    }
}
