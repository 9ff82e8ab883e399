package dev.docket.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.api.Fields;
import dev.docket.api.Listing;
import dev.docket.store.Database;
import dev.docket.store.Sql;
import dev.docket.support.StillClock;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import jakarta.ws.rs.core.MultivaluedHashMap;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a page costs must not grow with the history, so the server's count of rows read is checked. */
@QuarkusTest
@TestProfile(StillClock.class)
@Tag("server")
class LongListsTest {
    private static final int ORDERS = 20_000;
    private static final String SHOP = "long-lists";

    @Inject
    Database database;

    @Inject
    Orders orders;

    private static String id(int number) {
        return "%024d".formatted(number);
    }

    private static Listing after(int number) {
        var query = new MultivaluedHashMap<>(Map.of(Listing.AFTER, id(number)));
        return new Listing(new Fields(), (UriInfo) Proxy.newProxyInstance(
                UriInfo.class.getClassLoader(), new Class<?>[] {UriInfo.class}, (proxy, method, arguments) -> query));
    }

    private static long rowsRead(Sql sql) {
        return sql.list("show session status like 'Handler_read%'", row -> row.getLong(2)).stream()
                .mapToLong(count -> count)
                .sum();
    }

    @Test
    void aPageReadsAboutAsManyRowsAsItShows() {
        database.run(tx -> {
            tx.batch(
                    "insert into orders (id, merchant, number, phone, items, details, created_at, expires_at, history, status)"
                            + " values (?, ?, 1, '+1', '[]', '{}', 1, 1, '[]', ?)",
                    IntStream.range(0, ORDERS).boxed().toList(),
                    n -> Sql.row(id(n), SHOP, n < ORDERS * 0.7 ? OrderStatus.READY : OrderStatus.PENDING));
            List<Supplier<List<OrderView>>> pages = List.of(
                    () -> orders.undecided(Actor.ADMIN, SHOP, 50),
                    () -> orders.list(Actor.ADMIN, after(ORDERS), SHOP, OrderStatus.PENDING, null)
                            .items(),
                    () -> orders.list(Actor.ADMIN, after(ORDERS / 3), SHOP, OrderStatus.READY, null)
                            .items(),
                    () -> orders.list(Actor.ADMIN, after(ORDERS / 3), SHOP, null, null)
                            .items(),
                    () -> orders.list(Actor.ADMIN, after(ORDERS / 3), null, OrderStatus.READY, null)
                            .items(),
                    () -> orders.list(Actor.ADMIN, after(ORDERS / 3), null, null, "+1")
                            .items());
            for (var page : pages) {
                long before = rowsRead(tx);
                assertThat(page.get()).hasSize(50);
                assertThat(rowsRead(tx) - before).isBetween(50L, 1000L);
            }
            tx.update("delete from orders where merchant = ?", SHOP);
        });
    }
}
