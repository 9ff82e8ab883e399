package dev.docket.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.docket.order.Item;
import dev.docket.order.OrderStatus;
import dev.docket.order.OrderView;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An order as a kitchen reads it. */
public record Ticket(OrderView order) {
    public record Line(int quantity, String name, @Nullable String sku) {}

    public List<Line> lines() {
        return order.items().stream()
                .map(item -> new Line(
                        quantity(item), requireNonNullElse(item.name(), String.valueOf(item.sku())), item.sku()))
                .toList();
    }

    public String summary() {
        return lines().stream()
                .map(line -> line.quantity() + " × " + line.name())
                .collect(Collectors.joining(", "));
    }

    /** Only if every item has a price, since part of a sum would pass for the whole. */
    public @Nullable String total() {
        if (order.currency() == null
                || order.items().isEmpty()
                || order.items().stream().anyMatch(item -> item.unitPrice() == null)) {
            return null;
        }
        BigDecimal minorUnits = order.items().stream()
                .map(item -> BigDecimal.valueOf(requireNonNull(item.unitPrice()))
                        .multiply(BigDecimal.valueOf(quantity(item))))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        return Words.amount(minorUnits, order.currency());
    }

    public Instant changedAt() {
        return order.history().getLast().at();
    }

    /** What its countdown runs to: the end of the time to decide, or the time that the customer was promised. */
    public @Nullable Instant deadline() {
        Duration readyIn = order.readyIn();
        return order.status() == OrderStatus.ACCEPTED && readyIn != null
                ? changedAt().plus(readyIn)
                : order.expiresAt();
    }

    private static int quantity(Item item) {
        return requireNonNullElse(item.quantity(), 1);
    }
}
