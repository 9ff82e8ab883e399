package dev.docket.api;

import dev.docket.store.Ids;
import io.quarkus.hibernate.orm.panache.Panache;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import org.hibernate.query.Query;
import org.jspecify.annotations.Nullable;

/** A request for a page of entities, newest first. The entity in its query is called {@code e}. */
public final class Listing {
    /** The names under which the OpenAPI document describes the paging parameters. */
    public static final String LIMIT = "limit";

    public static final String AFTER = "after";

    static final int USUAL = 50;
    static final int MOST = 1000;
    private static final int MOST_CHARACTERS = 1 << 20;

    private final StringJoiner conditions = new StringJoiner(" and ");
    private final List<Object> arguments = new ArrayList<>();
    private final int limit;
    private final @Nullable String after;
    private @Nullable String index;

    /** Refuses a query parameter that is not among the filters: a mistyped one must not return everything. */
    public Listing(Fields fields, jakarta.ws.rs.core.UriInfo uri, String... filters) {
        Map<String, List<String>> query = uri.getQueryParameters();
        Set<String> known = new TreeSet<>(List.of(filters));
        Collections.addAll(known, LIMIT, AFTER);
        query.forEach((name, values) -> {
            fields.check(
                    known.contains(name),
                    name,
                    "is not a parameter of this list, which takes " + String.join(", ", known));
            fields.check(values.size() == 1, name, "must be given once");
            fields.check(!values.contains(""), name, "must not be empty");
        });
        String asked = uri.getQueryParameters().getFirst(LIMIT);
        int number = asked == null ? USUAL : asked.matches("\\d{1,4}") ? Integer.parseInt(asked) : 0;
        fields.check(number >= 1 && number <= MOST, LIMIT, "must be a whole number from 1 to " + MOST);
        limit = number;
        after = uri.getQueryParameters().getFirst(AFTER);
        fields.check(after == null || Ids.isId(after), AFTER, "must be the next of an earlier page");
    }

    /** Adds a comparison, unless there is no value to compare with. */
    public void where(String left, @Nullable Object value) {
        if (value != null) {
            arguments.add(value);
            conditions.add(left + " ?" + arguments.size());
        }
    }

    /**
     * Names the index to read: one that has the filters' columns and then the id. Without it, MariaDB sorts all that
     * matches, or walks through all the earlier pages.
     */
    public void along(String index) {
        this.index = index;
    }

    /** Rows that are {@link Bulky} are read a slice at a time, and their page ends early once it is large. */
    public <T> Page<T> fetch(String select, Class<T> type, Function<T, String> id) {
        int slice = Bulky.class.isAssignableFrom(type) ? USUAL : limit;
        List<T> page = new ArrayList<>();
        long characters = 0;
        String next = after;
        do {
            int wanted = Math.min(slice, limit - page.size());
            List<T> rows = read(select, type, next, wanted + 1);
            next = rows.size() > wanted ? id.apply(rows.get(wanted - 1)) : null;
            for (T row : rows.subList(0, Math.min(wanted, rows.size()))) {
                page.add(row);
                characters += row instanceof Bulky bulky ? bulky.characters() : 0;
            }
        } while (next != null && page.size() < limit && characters < MOST_CHARACTERS);
        return new Page<>(page, next);
    }

    private <T> List<T> read(String select, Class<T> type, @Nullable String below, int most) {
        List<Object> values = new ArrayList<>(arguments);
        StringJoiner all =
                new StringJoiner(" and ", " where ", "").setEmptyValue("").merge(conditions);
        if (below != null) {
            values.add(below);
            all.add("e.id < ?" + values.size());
        }
        Query<T> query = Panache.getSession().createQuery(select + all + " order by e.id desc", type);
        if (index != null) {
            query.addQueryHint(index);
        }
        for (int i = 0; i < values.size(); i++) {
            query.setParameter(i + 1, values.get(i));
        }
        return query.setMaxResults(most).getResultList();
    }
}
