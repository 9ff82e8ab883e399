package dev.docket.order;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.docket.api.Bulky;
import dev.docket.api.Json;
import dev.docket.api.Problem;
import dev.docket.queue.Ticket;
import dev.docket.store.Tx;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A customer's order. Its lists are JSON columns, since they are only ever read with it. */
@Entity(name = "ShopOrder")
@Table(name = "orders")
public class Order extends PanacheEntityBase implements Bulky {
    static final String TOPIC = "order";
    // A client that claims and abandons in a loop must not grow the row without end.
    private static final int LONGEST_HISTORY = 100;

    @RegisterForReflection
    @Schema(name = "OrderStep")
    public record Step(OrderStatus status, Instant at) {}

    @Id
    public String id;

    @Column(updatable = false)
    public String merchant;

    @Column(updatable = false)
    public int number;

    @Column(updatable = false)
    public String phone;

    @Column(updatable = false)
    String items;

    @Column(updatable = false)
    public @Nullable String currency;

    @Column(updatable = false)
    public @Nullable String note;

    @Column(updatable = false)
    public @Nullable String reference;

    @Column(updatable = false)
    String details;

    @Column(updatable = false)
    public long createdAt;

    /** Null when screening stopped it. */
    @Column(updatable = false)
    @Nullable
    Long admittedAt;

    @Column(updatable = false)
    public long expiresAt;

    @Column(updatable = false)
    @Nullable
    String reservations;

    @Enumerated(EnumType.STRING)
    public OrderStatus status;

    @Enumerated(EnumType.STRING)
    public @Nullable RejectReason reason;

    public @Nullable String reasonNote;
    public @Nullable Long readyIn;
    /** Of the last claim, and after a decision, of the claim that made it. */
    @Nullable
    String claimToken;

    String history;

    long updatedAt;

    // What this node has just written as JSON, so that its answer need not read it back.
    private transient @Nullable OrderDraft draft;
    private transient @Nullable List<Step> steps;

    protected Order() {}

    private Order(Tx tx, String id, OrderDraft draft, OrderStatus first) {
        this.id = id;
        merchant = draft.merchant();
        phone = draft.phone();
        items = Json.write(draft.items());
        currency = draft.currency();
        note = draft.note();
        reference = draft.reference();
        details = Json.write(draft.details());
        createdAt = tx.now();
        updatedAt = createdAt;
        expiresAt = createdAt;
        status = first;
        this.draft = draft;
        steps = List.of(new Step(status, Instant.ofEpochMilli(createdAt)));
        history = Json.write(steps);
        tx.count(first.counter(), 1);
    }

    static Order admitted(Tx tx, String id, OrderDraft draft, Merchant merchant, List<Reservation> reserved) {
        Order order = new Order(tx, id, draft, OrderStatus.PENDING);
        order.number = merchant.nextNumber();
        order.admittedAt = tx.now();
        order.expiresAt = tx.now() + merchant.acceptWithin;
        order.reservations = reserved.isEmpty() ? null : Json.write(reserved);
        return order;
    }

    /** It takes no number, or a flood would bring the numbers round while real orders still have them. */
    static Order screenedOut(Tx tx, String id, OrderDraft draft, RejectReason reason) {
        Order order = new Order(tx, id, draft, OrderStatus.REJECTED);
        order.reason = reason;
        return order;
    }

    /** Locks the orders, and returns them oldest first. */
    static List<Order> lock(Tx tx, List<String> ids) {
        List<String> found = tx.lock("orders", "id", ids);
        return found.isEmpty() ? List.of() : list("id in ?1 order by createdAt, id", found);
    }

    public static String lane(String merchant) {
        return TOPIC + "/" + merchant;
    }

    @Override
    public int characters() {
        return items.length() + details.length() + (note == null ? 0 : note.length());
    }

    Ticket ticket() {
        return ticket(merchant, createdAt, id);
    }

    static Ticket ticket(String merchant, long createdAt, String id) {
        return new Ticket(lane(merchant), createdAt, id, Ticket.NEVER);
    }

    boolean isOverdue(long now) {
        return status.isUndecided() && expiresAt <= now;
    }

    void requireCanBecome(OrderStatus next) {
        if (!status.canBecome(next)) {
            throw Problem.conflict(
                    "wrong_status", "An order that is " + status.label() + " cannot become " + next.label() + ".");
        }
    }

    void become(Tx tx, OrderStatus next) {
        requireCanBecome(next);
        tx.count(status.counter(), -1);
        tx.count(next.counter(), 1);
        status = next;
        updatedAt = tx.now();
        steps = new ArrayList<>(steps());
        steps.add(new Step(next, Instant.ofEpochMilli(tx.now())));
        if (steps.size() > LONGEST_HISTORY) {
            steps.subList(1, 3).clear();
        }
        history = Json.write(steps);
    }

    List<Step> steps() {
        return steps != null ? steps : Json.readStored(history, new TypeReference<List<Step>>() {});
    }

    List<Reservation> reserved() {
        return reservations == null
                ? List.of()
                : Json.readStored(reservations, new TypeReference<List<Reservation>>() {});
    }

    List<Item> itemList() {
        return draft != null ? draft.items() : Json.readStored(items, new TypeReference<List<Item>>() {});
    }

    Map<String, String> detailPairs() {
        return draft != null ? draft.details() : Json.readStored(details, new TypeReference<Map<String, String>>() {});
    }
}
