package dev.docket.order;

import dev.docket.store.Sql;
import dev.docket.store.Tx;
import java.util.List;

/** Stores many orders at once, without the cost of a Hibernate session. */
final class OrderRows {
    private OrderRows() {}

    static void insert(Tx tx, List<Order> orders) {
        tx.batch(
                "insert into orders (id, merchant, number, phone, items, currency, note, reference, details, created_at,"
                        + " admitted_at, expires_at, reservations, status, reason, history, updated_at)"
                        + " values (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                orders,
                order -> Sql.row(
                        order.id,
                        order.merchant,
                        order.number,
                        order.phone,
                        order.items,
                        order.currency,
                        order.note,
                        order.reference,
                        order.details,
                        order.createdAt,
                        order.admittedAt,
                        order.expiresAt,
                        order.reservations,
                        order.status,
                        order.reason,
                        order.history,
                        order.updatedAt));
    }
}
