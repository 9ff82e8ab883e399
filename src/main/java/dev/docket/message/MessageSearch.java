package dev.docket.message;

import dev.docket.store.Sql;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The equalities that a search for messages can have. Each has an index that continues with the id. */
record MessageSearch(
        @Nullable String recipient,
        @Nullable String reference,
        @Nullable String campaign,
        @Nullable MessageStatus status) {
    private static final int MOST_COUNTED = 10_000;

    /** Those that are given, by column, the likeliest to match few first. */
    Map<String, Object> equalities() {
        Map<String, Object> given = new LinkedHashMap<>();
        Optional.ofNullable(recipient).ifPresent(value -> given.put("recipient", value));
        Optional.ofNullable(reference).ifPresent(value -> given.put("reference", value));
        Optional.ofNullable(campaign).ifPresent(value -> given.put("campaign", value));
        Optional.ofNullable(status).ifPresent(value -> given.put("status", value));
        return given;
    }

    /** Left to itself, a database may walk a million sent messages to find one reference. */
    Optional<String> narrowestIndex(Sql sql) {
        Map<String, Object> given = equalities();
        Optional<String> narrowest = given.keySet().stream().findFirst().map(MessageSearch::index);
        int fewest = MOST_COUNTED;
        for (String column : given.size() > 1 ? given.keySet() : Set.<String>of()) {
            int matches = sql.first(
                            "select count(*) from (select 1 from "
                                    + sql.flavor().byIndex("message", index(column)) + " where " + column
                                    + " = ? limit ?) matches",
                            row -> row.getInt(1),
                            given.get(column),
                            fewest)
                    .orElseThrow();
            if (matches < fewest) {
                fewest = matches;
                narrowest = Optional.of(index(column));
            }
        }
        return narrowest;
    }

    private static String index(String column) {
        return "message_by_" + column;
    }
}
