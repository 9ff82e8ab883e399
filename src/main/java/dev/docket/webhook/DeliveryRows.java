package dev.docket.webhook;

import dev.docket.store.Sql;
import dev.docket.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** Stores and loads many deliveries at once, without the cost of a Hibernate session. */
final class DeliveryRows {
    private static final String COLUMNS =
            "id, webhook_id, type, body, created_at, attempts, status, failures, due_at, expires_at";

    private DeliveryRows() {}

    static void insert(Tx tx, List<Delivery> deliveries) {
        tx.batch(
                "insert into delivery (" + COLUMNS + ") values (?,?,?,?,?,?,?,?,?,?)",
                deliveries,
                delivery -> Sql.row(
                        delivery.id,
                        delivery.webhookId,
                        delivery.type,
                        delivery.body,
                        delivery.createdAt,
                        delivery.attempts,
                        delivery.state.status(),
                        delivery.state.failures(),
                        delivery.state.dueAt(),
                        delivery.state.expiresAt()));
    }

    /** Those of a deleted webhook are missing. */
    static List<Delivery> load(Sql sql, Collection<String> ids) {
        return sql.byKeys(COLUMNS, "delivery", "id", ids, "", DeliveryRows::read);
    }

    /** Locks the deliveries until the transaction ends. */
    static List<Delivery> lock(Tx tx, Collection<String> ids) {
        return tx.byKeys(COLUMNS, "delivery", "id", ids, tx.flavor().forUpdate(), DeliveryRows::read);
    }

    private static Delivery read(ResultSet row) throws SQLException {
        Delivery delivery =
                new Delivery(row.getString(1), row.getString(2), row.getString(3), row.getString(4), row.getLong(5));
        delivery.attempts = row.getString(6);
        delivery.state = new DeliveryState(
                DeliveryStatus.valueOf(row.getString(7)), row.getInt(8), row.getLong(9), row.getLong(10));
        return delivery;
    }
}
