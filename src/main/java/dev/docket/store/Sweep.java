package dev.docket.store;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Goes through a table in the order of its ids, which is that of creation, so old rows are found without an index that
 * every write would have to keep up. What is unfinished or locked is passed over until the next pass.
 */
public final class Sweep {
    private final Database database;
    private final String table;
    private final String isDone;
    private final BiConsumer<Tx, List<String>> delete;

    /**
     * @param isDone the condition that a row may go
     * @param delete gets locked rows of which that holds
     */
    public Sweep(Database database, String table, String isDone, BiConsumer<Tx, List<String>> delete) {
        this.database = database;
        this.table = table;
        this.isDone = isDone;
        this.delete = delete;
    }

    /** As {@link History#purge}. The arguments are those of the condition. */
    public Optional<String> batch(long before, String from, List<?> arguments) {
        List<Map.Entry<String, Boolean>> rows = database.read(sql -> sql.list(
                "select id, (" + isDone + ") from " + sql.flavor().byKey(table)
                        + " where id > ? and id < ? order by id limit " + History.BATCH,
                row -> Map.entry(row.getString(1), row.getBoolean(2)),
                arguments,
                from,
                Ids.firstAt(before)));
        List<String> done =
                rows.stream().filter(Map.Entry::getValue).map(Map.Entry::getKey).toList();
        if (!done.isEmpty()) {
            database.run(tx -> {
                // Asked again under the lock, since a retry or a receipt may have come in between.
                List<String> locked = tx.list(
                        "select id from " + tx.flavor().byKey(table) + " where id" + Sql.in(done) + " and (" + isDone
                                + ")" + tx.flavor().skipLocked(),
                        row -> row.getString(1),
                        done,
                        arguments);
                if (!locked.isEmpty()) {
                    delete.accept(tx, locked);
                }
            });
        }
        return rows.size() < History.BATCH
                ? Optional.empty()
                : Optional.of(rows.getLast().getKey());
    }
}
