package dev.docket.store;

import io.vertx.core.json.JsonArray;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plain statements on one connection, for what entities cannot say: locks, index choices and writes to many rows. */
public class Sql {
    /** Reads the current row. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** A failed statement; its cause tells whether to try again. */
    public static class Failure extends RuntimeException {
        Failure(SQLException cause) {
            super(cause);
        }
    }

    private static final String WANTED = "json_table(?, '$[*]' columns (wanted varbinary(1000) path '$')) k";

    private final Connection connection;
    private final Flavor flavor;

    Sql(Connection connection, Flavor flavor) {
        this.connection = connection;
        this.flavor = flavor;
    }

    public Flavor flavor() {
        return flavor;
    }

    /** The placeholders of an {@code in} list; pass the collection itself as their argument. */
    public static String in(Collection<?> values) {
        return " in (" + "?,".repeat(values.size() - 1) + "?)";
    }

    public <T> List<T> list(String query, Row<T> reader, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            bind(statement, arguments);
            try (ResultSet rows = statement.executeQuery()) {
                List<T> result = new ArrayList<>();
                while (rows.next()) {
                    result.add(reader.read(rows));
                }
                return result;
            }
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    public <T> Optional<T> first(String query, Row<T> reader, @Nullable Object... arguments) {
        return list(query, reader, arguments).stream().findFirst();
    }

    /** Returns the number of rows matched. */
    public int update(String command, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(command)) {
            bind(statement, arguments);
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    /** Runs the command once for each item, as one JDBC batch. */
    public <T> void batch(String command, Collection<T> items, Function<T, @Nullable Object[]> arguments) {
        if (items.isEmpty()) {
            return;
        }
        try (PreparedStatement statement = connection.prepareStatement(command)) {
            for (T item : items) {
                bind(statement, arguments.apply(item));
                statement.addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    /**
     * Updates rows by id, with one statement for all that get the same values, and one batch for those that differ.
     *
     * @param clauses from {@code set} up to the condition on the id
     */
    public <T> void updateAlike(
            String table,
            String clauses,
            Collection<T> items,
            Function<T, String> id,
            Function<T, @Nullable Object[]> arguments) {
        Map<List<@Nullable Object>, List<String>> alike = new LinkedHashMap<>();
        for (T item : items) {
            alike.computeIfAbsent(Arrays.asList(arguments.apply(item)), values -> new ArrayList<>())
                    .add(id.apply(item));
        }
        String command = "update " + flavor.byKey(table) + " " + clauses + " id";
        List<@Nullable Object[]> lone = new ArrayList<>();
        alike.forEach((values, ids) -> {
            if (ids.size() == 1) {
                lone.add(row(values, ids));
            } else {
                update(command + in(ids), values, ids);
            }
        });
        batch(command + " = ?", lone, row -> row);
    }

    /** The arguments of one run in a {@link #batch}. */
    public static @Nullable Object[] row(@Nullable Object... arguments) {
        return arguments;
    }

    /** Locks the rows with these keys until the transaction ends, and returns the keys that exist. */
    public List<String> lock(String table, String key, Collection<String> keys) {
        return byKeys(key, table, key, keys, flavor.forUpdate(), row -> row.getString(1));
    }

    /** The same, but passes over the rows that another transaction has locked. */
    public List<String> lockUnlessTaken(String table, String key, Collection<String> keys) {
        return byKeys(key, table, key, keys, flavor.skipLocked(), row -> row.getString(1));
    }

    /**
     * Reads the rows with these keys, and locks no other.
     *
     * @param ending further conditions, each after an {@code and}, and then a locking clause; or nothing
     * @param arguments those of the ending
     */
    public <T> List<T> byKeys(
            String columns,
            String table,
            String key,
            Collection<String> keys,
            String ending,
            Row<T> reader,
            Object... arguments) {
        if (keys.isEmpty()) {
            return List.of();
        }
        // MySQL refuses to lock in a join with json_table itself.
        String rows = withKeys(table, key, "(select wanted from " + WANTED + ") w");
        return list("select " + columns + " from " + rows + ending, reader, json(keys), List.of(arguments));
    }

    public int deleteByIds(String table, Collection<String> ids) {
        return deleteByKeys(table, "id", ids);
    }

    /** The column is the primary key, or the start of it. */
    public int deleteByKeys(String table, String key, Collection<String> ids) {
        String command = flavor.either("delete", "delete " + table) + " from " + withKeys(table, key, WANTED);
        return ids.isEmpty() ? 0 : update(command, json(ids));
    }

    // Given an IN list with half of a table's keys, MariaDB reads it whole in spite of a forced index, and so waits for
    // the locks on all the other rows. A join goes by exact key.
    private String withKeys(String table, String key, String wanted) {
        return flavor.either(
                table + " where " + key + " in (select value from json_each(?))",
                wanted + " straight_join " + flavor.byKey(table) + " on " + key + " = wanted");
    }

    // In order, so that two transactions take their locks the same way round.
    private static String json(Collection<String> keys) {
        return new JsonArray(List.copyOf(new TreeSet<>(keys))).encode();
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
        int index = 1;
        for (Object argument : arguments) {
            if (argument instanceof Collection<?> values) {
                for (Object value : values) {
                    bind(statement, index++, value);
                }
            } else {
                bind(statement, index++, argument);
            }
        }
    }

    // The drivers' setObject searches a list of codecs for every value.
    private static void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        switch (value) {
            case String text -> statement.setString(index, text);
            case Long number -> statement.setLong(index, number);
            case Integer number -> statement.setInt(index, number);
            case Boolean truth -> statement.setBoolean(index, truth);
            case Enum<?> constant -> statement.setString(index, constant.name());
            case null, default -> statement.setObject(index, value);
        }
    }
}
