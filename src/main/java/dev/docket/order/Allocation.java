package dev.docket.order;

import static java.util.Objects.requireNonNull;

import dev.docket.api.Problem;
import dev.docket.store.Sql;
import dev.docket.store.Tx;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stock that a batch of orders touches: locked once, shared out or taken back in memory, and written once. */
final class Allocation {
    private record Shelf(String scope, String sku) {}

    private record Buyer(String stock, String phone) {}

    private final Map<Shelf, Stock> stocks = new HashMap<>();
    private final Map<Buyer, Long> purchases = new HashMap<>();
    private final Set<Stock> changedStocks = new LinkedHashSet<>();
    private final Set<Buyer> changedBuyers = new LinkedHashSet<>();

    Allocation(List<Stock> locked) {
        locked.forEach(stock -> stocks.put(new Shelf(stock.scope, stock.sku), stock));
    }

    static Allocation lock(Tx tx, List<OrderDraft> drafts) {
        Set<String> skus = drafts.stream()
                .flatMap(draft -> draft.items().stream())
                .flatMap(item -> Stream.ofNullable(item.sku()))
                .collect(Collectors.toSet());
        if (skus.isEmpty()) {
            return new Allocation(List.of());
        }
        List<Stock> locked = Stock.lock(
                tx, Scope.keysFor(drafts.stream().map(OrderDraft::merchant).toList()), skus);
        Allocation allocation = new Allocation(locked);
        allocation.readPurchases(
                tx,
                locked.stream()
                        .filter(stock -> stock.perCustomer != null)
                        .map(stock -> stock.id)
                        .collect(Collectors.toSet()),
                drafts.stream().map(OrderDraft::phone).collect(Collectors.toSet()));
        return allocation;
    }

    /** The state machine lets an order reach a status that returns stock only once. */
    static void giveBack(Tx tx, List<Order> orders) {
        List<Reservation> all =
                orders.stream().flatMap(order -> order.reserved().stream()).toList();
        if (all.isEmpty()) {
            return;
        }
        Allocation allocation = new Allocation(Stock.lock(
                tx,
                all.stream().map(Reservation::scope).collect(Collectors.toSet()),
                all.stream().map(Reservation::sku).collect(Collectors.toSet())));
        allocation.readPurchases(
                tx,
                all.stream()
                        .filter(held -> held.counted() > 0)
                        .map(Reservation::stock)
                        .collect(Collectors.toSet()),
                orders.stream().map(order -> order.phone).collect(Collectors.toSet()));
        orders.forEach(order -> allocation.release(order.phone, order.reserved()));
        allocation.write(tx);
    }

    /** Reserves all of the order's items, or none and throws why. */
    List<Reservation> reserve(OrderDraft draft) {
        if (stocks.isEmpty()) {
            return List.of();
        }
        Map<Stock, Long> wanted = wantedBy(draft);
        wanted.forEach((stock, units) -> {
            if (!stock.canSupply(units)) {
                throw Problem.conflict("sold_out", "There is not enough of " + stock.sku + " left.");
            }
        });
        wanted.forEach((stock, units) -> {
            long bought = purchases.getOrDefault(new Buyer(stock.id, draft.phone()), 0L);
            if (stock.perCustomer != null && bought + units > stock.perCustomer) {
                throw Problem.conflict(
                        "limit_per_customer",
                        "One customer can have at most " + stock.perCustomer + " of " + stock.sku + ".");
            }
        });
        List<Reservation> reserved = new ArrayList<>();
        wanted.forEach((stock, units) -> {
            Reservation held = new Reservation(
                    stock.scope,
                    stock.sku,
                    stock.id,
                    stock.available == null ? 0 : units,
                    stock.perCustomer == null ? 0 : units);
            change(stock, draft.phone(), held.taken(), held.counted());
            reserved.add(held);
        });
        return List.copyOf(reserved);
    }

    void release(String phone, List<Reservation> reserved) {
        for (Reservation held : reserved) {
            Stock stock = stocks.get(new Shelf(held.scope(), held.sku()));
            if (stock != null && stock.id.equals(held.stock())) {
                change(stock, phone, -held.taken(), -held.counted());
            }
        }
    }

    void write(Tx tx) {
        tx.batch(
                "update stock set available = ? where scope = ? and sku = ?",
                changedStocks,
                stock -> Sql.row(stock.available, stock.scope, stock.sku));
        tx.batch(
                "insert into purchase (stock, phone, units) values (?,?,?)"
                        + tx.flavor()
                                .either(
                                        " on conflict (stock, phone) do update set units = excluded.units",
                                        " on duplicate key update units = values(units)"),
                changedBuyers,
                buyer -> Sql.row(buyer.stock(), buyer.phone(), purchases.get(buyer)));
    }

    /** A merchant's own stock and the pool both apply, so a branch cannot sell past the pool by stocking the SKU. */
    private Map<Stock, Long> wantedBy(OrderDraft draft) {
        Map<Stock, Long> wanted = new LinkedHashMap<>();
        for (Item item : draft.items()) {
            for (String scope : List.of(Scope.ALL.key(), draft.merchant())) {
                Stock stock = item.sku() == null ? null : stocks.get(new Shelf(scope, item.sku()));
                if (stock != null) {
                    wanted.merge(stock, (long) requireNonNull(item.quantity()), Long::sum);
                }
            }
        }
        return wanted;
    }

    private void change(Stock stock, String phone, long taken, long counted) {
        if (stock.available != null && taken != 0) {
            stock.available = stock.available - taken;
            changedStocks.add(stock);
        }
        if (counted != 0) {
            Buyer buyer = new Buyer(stock.id, phone);
            purchases.merge(buyer, counted, Long::sum);
            changedBuyers.add(buyer);
        }
    }

    // The lock on a stock also guards its purchases.
    private void readPurchases(Tx tx, Set<String> stockIds, Set<String> phones) {
        if (!stockIds.isEmpty()) {
            tx.list(
                            "select stock, phone, units from " + tx.flavor().byKey("purchase") + " where stock"
                                    + Sql.in(stockIds) + " and phone" + Sql.in(phones),
                            row -> Map.entry(new Buyer(row.getString(1), row.getString(2)), row.getLong(3)),
                            stockIds,
                            phones)
                    .forEach(purchase -> purchases.put(purchase.getKey(), purchase.getValue()));
        }
    }
}
