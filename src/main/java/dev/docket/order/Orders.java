package dev.docket.order;

import static java.util.Objects.requireNonNull;

import dev.docket.api.Listing;
import dev.docket.api.Page;
import dev.docket.api.Problem;
import dev.docket.queue.Claim;
import dev.docket.queue.Leases;
import dev.docket.store.Database;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads orders, and carries out what merchants decide. */
@Singleton
public class Orders {
    private static final String CLAIM_HOLDER = "merchant";

    private static final String BY_MERCHANT_AND_STATUS = "orders_by_merchant_status";

    private final Database database;
    private final Leases leases;
    private final OrderLedger ledger;

    @Inject
    Orders(Database database, Leases leases, OrderLedger ledger) {
        this.database = database;
        this.leases = leases;
        this.ledger = ledger;
    }

    public OrderView get(Actor actor, String id) {
        Order order = visibleTo(actor, Order.findByIdOptional(id));
        return order.status == OrderStatus.PENDING
                ? database.read(sql -> ledger.view(sql, order))
                : OrderView.of(order);
    }

    public Page<OrderView> list(
            Actor actor,
            Listing listing,
            @Nullable String merchant,
            @Nullable OrderStatus status,
            @Nullable String phone) {
        String slug = merchant == null ? actor.merchant() : actor.own(merchant);
        listing.where("e.merchant =", slug);
        listing.where("e.status =", status);
        listing.where("e.phone =", phone);
        if (phone != null) {
            listing.along("orders_by_phone");
        } else if (slug != null) {
            listing.along(status == null ? "orders_by_merchant" : BY_MERCHANT_AND_STATUS);
        } else if (status != null) {
            listing.along("orders_by_status");
        }
        return listing.fetch("from ShopOrder e", Order.class, order -> order.id)
                .map(orders -> orders.stream().map(OrderView::of).toList());
    }

    /** The wake-up that goes out when any of a merchant's orders arrives or changes. */
    public static String changesOf(String slug) {
        return "changes/" + slug;
    }

    /** The head of a merchant's queue, claimed or not, oldest first. It claims nothing. */
    public List<OrderView> undecided(Actor actor, String slug, int most) {
        actor.own(slug);
        // One query for each status, so that each follows the index and neither sorts.
        return Stream.of(OrderStatus.PENDING, OrderStatus.PROCESSING)
                .flatMap(status -> Order.getSession()
                        .createQuery("from ShopOrder where merchant = ?1 and status = ?2 order by id", Order.class)
                        .addQueryHint(BY_MERCHANT_AND_STATUS)
                        .setParameter(1, slug)
                        .setParameter(2, status)
                        .setMaxResults(most)
                        .list()
                        .stream())
                .distinct()
                .sorted(Comparator.comparing(order -> order.id))
                .limit(most)
                .map(OrderView::of)
                .toList();
    }

    /** The merchant's oldest pending orders, now processing. */
    public List<OrderView> claim(String slug, int most, Duration lease) {
        Optional<List<OrderView>> claimed = Optional.empty();
        while (claimed.isEmpty()) {
            claimed = database.write(tx -> claimOnce(tx, slug, most, lease));
        }
        return claimed.get();
    }

    /** Gives no answer when all that it took had expired, since more may be waiting behind them. */
    private Optional<List<OrderView>> claimOnce(Tx tx, String slug, int most, Duration lease) {
        Merchant merchant = Merchant.named(slug);
        Map<String, Claim> claims = leases.claim(tx, Order.lane(merchant.slug), most, CLAIM_HOLDER, lease).stream()
                .collect(Collectors.toMap(Claim::id, claim -> claim));
        List<Order> orders = ledger.expireOverdue(tx, Order.lock(tx, List.copyOf(claims.keySet())));
        Map<String, Claim> spent = new HashMap<>(claims);
        orders.forEach(order ->
                order.claimToken = requireNonNull(spent.remove(order.id)).token());
        leases.end(tx, spent.values());
        ledger.move(tx, orders, OrderStatus.PROCESSING);
        return orders.isEmpty() && !spent.isEmpty()
                ? Optional.empty()
                : Optional.of(orders.stream()
                        .map(order -> OrderView.of(order, null, claims.get(order.id)))
                        .toList());
    }

    public OrderView accept(Actor actor, String id, @Nullable String claimToken, @Nullable Duration readyIn) {
        return decide(
                actor,
                id,
                OrderStatus.ACCEPTED,
                claimToken,
                order -> order.readyIn = readyIn == null
                        ? Merchant.named(order.merchant).preparationTime
                        : Long.valueOf(readyIn.toMillis()));
    }

    public OrderView reject(
            Actor actor, String id, @Nullable String claimToken, RejectReason.Given reason, @Nullable String note) {
        return decide(actor, id, OrderStatus.REJECTED, claimToken, order -> {
            order.reason = RejectReason.of(reason);
            order.reasonNote = note;
        });
    }

    public OrderView ready(Actor actor, String id) {
        return decide(actor, id, OrderStatus.READY, null, order -> {});
    }

    /** Needs no claim token, since the customer may cancel while the merchant has the order open. */
    public OrderView cancel(Actor actor, String id, @Nullable String claimToken) {
        return decide(actor, id, OrderStatus.CANCELLED, claimToken, order -> {
            if (order.status == OrderStatus.ACCEPTED && !actor.speaksForMerchant()) {
                throw Problem.conflict("wrong_status", "Only its merchant can cancel an order that is accepted.");
            }
        });
    }

    /** The same decision again changes nothing, so a second click or a repeated call is safe. */
    private OrderView decide(
            Actor actor, String id, OrderStatus next, @Nullable String claimToken, Consumer<Order> particulars) {
        return database.write(tx -> {
            Order order = visibleTo(actor, Order.lock(tx, List.of(id)).stream().findFirst());
            // A claim that lapsed still serves its holder, as long as nobody else has claimed or decided the order.
            boolean fenced = claimToken == null
                    ? order.status == OrderStatus.PROCESSING
                            && (next == OrderStatus.ACCEPTED || next == OrderStatus.REJECTED)
                    : !claimToken.equals(order.claimToken);
            if (fenced) {
                throw Problem.conflict(
                        "claimed_by_another", "The order is under a claim whose claimToken this call does not have.");
            }
            if (order.status != next) {
                order.requireCanBecome(next);
                if (next == OrderStatus.ACCEPTED && order.isOverdue(tx.now())) {
                    throw Problem.conflict("wrong_status", "The time to accept this order has run out.");
                }
                particulars.accept(order);
                ledger.leaveQueue(tx, List.of(order));
                order.claimToken = claimToken;
                ledger.move(tx, List.of(order), next);
            }
            return OrderView.of(order);
        });
    }

    /** Another merchant's order is answered like one that does not exist. */
    private static Order visibleTo(Actor actor, Optional<Order> found) {
        return found.filter(order -> actor.reaches(order.merchant)).orElseThrow(() -> Problem.notFound("order"));
    }
}
