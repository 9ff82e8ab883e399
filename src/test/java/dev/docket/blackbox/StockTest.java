package dev.docket.blackbox;

import static dev.docket.support.Eventually.awaitStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.support.Customers;
import dev.docket.support.Parallel;
import dev.docket.support.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StockTest extends BlackBox {
    @BeforeEach
    void open() {
        openMerchant(Map.of("maxOrdersPerPhone", 100));
    }

    @Test
    void anOrderGetsAllItsItemsOrNone() {
        stock("tea", Map.of("available", 3));
        stock("cake", Map.of("available", 1));

        refused(buy(slug, phone, "tea", "cake", "cake"), "sold_out");
        assertThat(List.of(left("tea"), left("cake"))).containsExactly(3L, 1L);
        assertThat(api.get("/v1/orders?merchant=" + slug).ids()).isEmpty();

        buy(slug, phone, "tea", "cake", "tea", "water").expect(202);
        assertThat(List.of(left("tea"), left("cake"))).containsExactly(1L, 0L);
    }

    @Test
    void stockGoesBackOnceOnRejectionCancellationAndExpiry() throws Exception {
        stock("tea", Map.of("available", 5));
        String rejected = buy(slug, phone, "tea").id();
        String cancelled = buy(slug, phone, "tea").id();
        String kept = buy(slug, phone, "tea").id();
        api.post("/v1/orders/" + cancelled + "/accept").expect(200);
        api.post("/v1/orders/" + kept + "/accept").expect(200);
        api.post("/v1/orders/" + kept + "/ready").expect(200);
        assertThat(left("tea")).isEqualTo(2);

        Parallel.run(
                8,
                thread -> api.post("/v1/orders/" + (thread % 2 == 0 ? rejected + "/reject" : cancelled + "/cancel"))
                        .expect(200));
        assertThat(left("tea")).isEqualTo(4);

        api.patch("/v1/merchants/" + slug, Map.of("acceptWithin", "PT0.1S")).expect(200);
        awaitStatus(api, "/v1/orders/" + buy(slug, phone, "tea", "tea").id(), "expired");
        assertThat(left("tea")).isEqualTo(4);
    }

    @Test
    void aCustomersLimitCoversAllTheirOrdersAndComesBackWithACancellation() throws Exception {
        stock("tea", Map.of("perCustomer", 2));
        refused(buy(slug, phone, "tea", "tea", "tea"), "limit_per_customer");

        List<Reply> won = Parallel.run(8, thread -> buy(slug, phone, "tea")).stream()
                .filter(reply -> reply.status() == 202)
                .toList();

        assertThat(won).hasSize(2);
        refused(buy(slug, phone.replace("+447700", "+44 (7700) "), "tea"), "limit_per_customer");
        buy(slug, Customers.nth(0), "tea").expect(202);
        api.post("/v1/orders/" + won.get(0).id() + "/cancel").expect(200);
        buy(slug, phone, "tea").expect(202);
        refused(buy(slug, phone, "tea"), "limit_per_customer");
    }

    @Test
    void branchesShareAPoolAndKeepTheirOwnLimits() {
        String sku = slug + "-drop";
        String branch = slug + "-2";
        api.put("/v1/merchants/" + branch, Map.of()).expect(201);
        api.put("/v1/stock/" + sku, Map.of("available", 3, "perCustomer", 1)).expect(200);
        stock(sku, Map.of("available", 1));

        String first = buy(slug, phone, sku).expect(202).id();
        refused(buy(branch, phone, sku), "limit_per_customer");
        refused(buy(slug, Customers.nth(1), sku), "sold_out");
        buy(branch, Customers.nth(1), sku).expect(202);
        buy(branch, Customers.nth(2), sku).expect(202);
        refused(buy(branch, Customers.nth(3), sku), "sold_out");

        api.post("/v1/orders/" + first + "/cancel").expect(200);
        assertThat(api.get("/v1/stock/" + sku).text("available")).isEqualTo("1");
        assertThat(left(sku)).isOne();
        assertThat(api.get("/v1/stock").each("items", "sku")).contains(sku);
        api.send("DELETE", "/v1/stock/" + sku, BodyPublishers.noBody()).expect(204);
        buy(branch, Customers.nth(3), sku, sku).expect(202);
    }

    @Test
    void theSoldOutSwitchKeepsTheCount() {
        stock("tea", Map.of("available", 3));

        api.patch(path("tea"), Map.of("soldOut", true)).expect(200);
        refused(buy(slug, phone, "tea"), "sold_out");
        api.patch(path("tea"), Map.of("soldOut", false)).expect(200);

        buy(slug, phone, "tea").expect(202);
        assertThat(left("tea")).isEqualTo(2);
    }

    @Test
    void theSoldOutSwitchNeedsNoStockBeforeIt() {
        api.patch(path("cake"), Map.of("soldOut", true)).expect(200);
        refused(buy(slug, phone, "cake"), "sold_out");

        api.patch(path("cake"), Map.of("soldOut", false)).expect(200);
        buy(slug, phone, "cake").expect(202);
    }

    @Test
    void anOrderFromAnEarlierSaleGivesNothingToTheNext() {
        stock("tea", Map.of("available", 1, "perCustomer", 1));
        String earlier = buy(slug, phone, "tea").id();
        api.send("DELETE", path("tea"), BodyPublishers.noBody()).expect(204);
        api.get(path("tea")).expectProblem(404);
        stock("tea", Map.of("available", 2, "perCustomer", 1));
        buy(slug, phone, "tea").expect(202);

        api.post("/v1/orders/" + earlier + "/cancel").expect(200);

        assertThat(left("tea")).isOne();
        refused(buy(slug, phone, "tea"), "limit_per_customer");
    }

    @Test
    void aRepeatedOrderTakesStockOnce() {
        stock("tea", Map.of("available", 1));
        api = api.with("Idempotency-Key", slug);

        assertThat(buy(slug, phone, "tea").expect(202).id())
                .isEqualTo(buy(slug, phone, "tea").expect(202).id());
        assertThat(left("tea")).isZero();
    }

    @Test
    void aSkuIsAnyTextAndIsMatchedExactly() {
        Reply set = stock("th%C3%A9%2F1%20l", Map.of("available", 0));

        assertThat(set.text("sku")).isEqualTo("thé/1 l");
        assertThat(api.get("/v1/merchants/" + slug + "/stock").items()).containsExactly(set.json());
        refused(buy(slug, phone, "thé/1 l"), "sold_out");
        buy(slug, phone, "Thé/1 l").expect(202);
    }

    @Test
    void badStockIsNamed() {
        api.put(path("tea"), Map.of()).expectInvalid("available");
        api.put(path("tea"), Map.of("available", -1)).expectInvalid("available");
        api.put(path("tea"), Map.of("perCustomer", 0)).expectInvalid("perCustomer");
        api.put(path("x".repeat(65)), Map.of("available", 1)).expectInvalid("sku");
        api.patch(path("tea"), Map.of("available", -1)).expectInvalid("available");
        api.patch(path("x".repeat(65)), Map.of("available", 1)).expectInvalid("sku");
        api.get(path("tea")).expectProblem(404);
        api.put("/v1/merchants/*/stock/tea", Map.of("available", 1)).expectProblem(404);
    }

    private String path(String sku) {
        return "/v1/merchants/" + slug + "/stock/" + sku;
    }

    private Reply stock(String sku, Map<String, ?> fields) {
        Reply set = api.put(path(sku), fields).expect(200);
        assertThat(api.get(path(sku)).json()).isEqualTo(set.json());
        return set;
    }

    private long left(String sku) {
        return Long.parseLong(api.get(path(sku)).expect(200).text("available"));
    }

    private Reply buy(String merchant, String customer, String... skus) {
        var items = Arrays.stream(skus).map(sku -> Map.of("sku", sku)).toList();
        return api.post("/v1/orders", Map.of("merchant", merchant, "phone", customer, "items", items));
    }

    private static void refused(Reply reply, String code) {
        assertThat(reply.expectProblem(409).text("code")).isEqualTo(code);
    }
}
