package dev.docket.order;

import static java.util.Objects.requireNonNull;

import dev.docket.api.News;
import dev.docket.delay.Timer;
import dev.docket.delay.Timers;
import dev.docket.delay.TimersDue;
import dev.docket.delay.Wakeups;
import dev.docket.queue.Claim;
import dev.docket.queue.Lanes;
import dev.docket.queue.Leases;
import dev.docket.queue.LeasesLapsed;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Changes the status of orders, with all that follows in the same transaction: deadline, stock, SMS and news. */
@Singleton
class OrderLedger {
    private final Lanes lanes;
    private final Leases leases;
    private final Timers timers;
    private final Notices notices;
    private final Event<News> news;
    private final Wakeups wakeups;

    @Inject
    OrderLedger(Lanes lanes, Leases leases, Timers timers, Notices notices, Event<News> news, Wakeups wakeups) {
        this.wakeups = wakeups;
        this.lanes = lanes;
        this.leases = leases;
        this.timers = timers;
        this.notices = notices;
        this.news = news;
    }

    /** Stores new orders, and returns them as their {@code GET} would. */
    List<OrderView> create(Tx tx, List<Order> orders) {
        if (orders.isEmpty()) {
            return List.of();
        }
        Map<String, Integer> positions = new HashMap<>();
        List<OrderView> views = new ArrayList<>();
        List<Order> pending = new ArrayList<>();
        for (Order order : orders) {
            Integer position = null;
            if (order.status == OrderStatus.PENDING) {
                pending.add(order);
                position = positions.compute(
                        order.merchant,
                        (slug, before) -> before == null
                                ? lanes.position(tx, order.ticket(), OrderView.EXACT_POSITIONS)
                                : Math.min(before, OrderView.EXACT_POSITIONS) + 1);
            }
            views.add(OrderView.of(order, position, null));
        }
        OrderRows.insert(tx, orders);
        tx.provenBy("orders", orders.getFirst().id);
        signalChange(tx, pending);
        lanes.add(tx, pending.stream().map(Order::ticket).toList());
        timers.set(
                tx,
                pending.stream()
                        .map(order -> new Timer(order.id, Order.TOPIC, order.expiresAt))
                        .toList());
        // What screening stopped is not announced as created, since a kitchen may print every such order.
        news.fire(new News(
                tx,
                views.stream()
                        .map(view -> new News.Item(
                                view.status() == OrderStatus.PENDING ? "order.created" : "order.rejected", () -> view))
                        .toList()));
        return List.copyOf(views);
    }

    /** The orders are locked, and their tickets and leases are already as the next status needs them. */
    void move(Tx tx, List<Order> orders, OrderStatus next) {
        if (orders.isEmpty()) {
            return;
        }
        if (!next.isUndecided()) {
            timers.cancelUnlessFiring(
                    tx,
                    orders.stream()
                            .filter(order -> order.status.isUndecided())
                            .map(order -> order.id)
                            .toList());
        }
        orders.forEach(order -> order.become(tx, next));
        signalChange(tx, orders);
        if (!next.isUndecided()) {
            orders.stream()
                    .collect(Collectors.groupingBy(order -> order.merchant))
                    .forEach((slug, own) -> notices.send(tx, Merchant.named(slug), own));
        }
        String type = "order." + next.label();
        news.fire(new News(
                tx,
                orders.stream()
                        .map(order -> new News.Item(type, () -> view(tx, order)))
                        .toList()));
        // Last, because intake waits for the lock on a hot item.
        if (next.returnsStock()) {
            Allocation.giveBack(tx, orders);
        }
    }

    private void signalChange(Tx tx, List<Order> orders) {
        tx.afterCommit(() -> orders.stream()
                .map(order -> order.merchant)
                .distinct()
                .map(Orders::changesOf)
                .forEach(wakeups::signal));
    }

    /**
     * Expires the overdue among orders that have left the queue, and returns the others. After an outage a claim can
     * get to an order before its timer does.
     */
    List<Order> expireOverdue(Tx tx, List<Order> orders) {
        List<Order> timely =
                orders.stream().filter(order -> !order.isOverdue(tx.now())).toList();
        move(tx, orders.stream().filter(order -> order.isOverdue(tx.now())).toList(), OrderStatus.EXPIRED);
        return timely;
    }

    void leaveQueue(Tx tx, List<Order> orders) {
        lanes.remove(
                tx,
                orders.stream()
                        .filter(order -> order.status == OrderStatus.PENDING)
                        .map(Order::ticket)
                        .toList());
        leases.revoke(
                tx,
                orders.stream()
                        .filter(order -> order.status == OrderStatus.PROCESSING)
                        .map(order -> requireNonNull(order.claimToken))
                        .toList());
    }

    OrderView view(Sql sql, Order order) {
        Integer position = order.status == OrderStatus.PENDING
                ? lanes.position(sql, order.ticket(), OrderView.EXACT_POSITIONS)
                : null;
        return OrderView.of(order, position, null);
    }

    void expire(@Observes TimersDue due) {
        Tx tx = due.tx();
        List<String> ids = due.ids(Order.TOPIC);
        if (ids.isEmpty()) {
            return;
        }
        // Tickets before orders, as a claim locks them: both work at the head of the queue, and would deadlock.
        lanes.remove(
                tx,
                tx.list(
                        "select merchant, created_at, id from " + tx.flavor().byKey("orders") + " where id"
                                + Sql.in(ids),
                        row -> Order.ticket(row.getString(1), row.getLong(2), row.getString(3)),
                        ids));
        List<Order> undecided = Order.lock(tx, ids).stream()
                .filter(order -> order.status.isUndecided())
                .toList();
        leaveQueue(tx, undecided);
        move(tx, undecided, OrderStatus.EXPIRED);
    }

    /** An abandoned claim returns to its place. */
    void rescue(@Observes LeasesLapsed lapsed) {
        Tx tx = lapsed.tx();
        List<Order> orders =
                Order.lock(tx, lapsed.of(Order.TOPIC).stream().map(Claim::id).toList());
        lanes.add(tx, orders.stream().map(Order::ticket).toList());
        move(tx, orders, OrderStatus.PENDING);
    }
}
