package dev.docket.process;

import static dev.docket.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.support.Api;
import dev.docket.support.Database;
import dev.docket.support.MockProvider;
import dev.docket.support.Node;
import dev.docket.support.Phones;
import dev.docket.support.Reply;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DrainIT {
    @AutoClose
    private static Database database;

    /** It has no provider, so what it takes in stays queued. */
    private static Node intake;

    private static Api api;

    @AutoClose
    private final MockProvider provider = new MockProvider();

    private final String phone = Phones.nth(0);

    @BeforeAll
    static void start() {
        database = Database.fresh();
        intake = Nodes.on(database).start();
        api = Nodes.api(intake);
    }

    @AfterAll
    static void stop() {
        intake.close();
    }

    @AfterEach
    void emptyTheQueue() {
        for (String id : api.get("/v1/messages?status=queued").ids()) {
            api.post("/v1/messages/" + id + "/cancel").expect(200);
        }
    }

    @Test
    void withNoProviderAMessageStaysQueuedAndDrainFails() {
        String id = Nodes.send(api, phone, Map.of()).id();

        try (Node drain = Nodes.on(database).args("drain").launch()) {
            assertThat(drain.awaitExit()).isNotZero();
            assertThat(drain.log()).containsIgnoringCase("no provider");
        }

        Reply message = api.get("/v1/messages/" + id);
        assertThat(message.text("status")).isEqualTo("queued");
        assertThat(message.each("attempts", "outcome")).isEmpty();
        assertThat(intake.log()).containsIgnoringCase("no provider");
    }

    @Test
    void drainSendsByKindOnNoPortAndExitsZero() {
        var expected = new ArrayList<String>();
        for (String kind : List.of("marketing", "transactional", "otp")) {
            expected.addAll(
                    0, Nodes.sendBatch(api, 10, phone, Map.of("kind", kind)).ids());
        }
        String distant = Nodes.send(api, phone, Map.of("delay", "PT1H")).id();
        provider.hold();

        try (Node drain = drain("GOOD", provider.url())
                .set("DOCKET_PROVIDERS_GOOD_CONCURRENCY", "1")
                .launch()) {
            eventually(() -> assertThat(provider.calls()).hasSize(1));
            assertThatThrownBy(() -> Nodes.api(drain).get("/q/health/live")).hasCauseInstanceOf(ConnectException.class);
            expected.add(Nodes.send(api, phone, Map.of("kind", "marketing", "delay", "PT3S"))
                    .id());
            provider.release();

            assertThat(drain.awaitExit()).isZero();
            assertThat(drain.log()).containsPattern("(?i)\\b31 sent|sent\\D{0,3}31\\b");
        }

        assertThat(provider.idsSentTo(phone)).isEqualTo(expected);
        assertThat(api.count("messages", "sent")).isEqualTo(31);
        assertThat(api.get("/v1/messages/" + distant).text("status")).isEqualTo("scheduled");
    }

    @Test
    void drainFailsWhenTheProviderRefusesItsCredentials() {
        provider.answer(phone, 401);

        assertDrainFailsAndKeepsTheMessage(drain("LOCKED", provider.url()));
    }

    @Test
    void drainFailsWhenTheProviderIsDown() {
        provider.close();

        assertDrainFailsAndKeepsTheMessage(drain("DOWN", provider.url()));
    }

    @Test
    void drainSaysSoWhenItLeavesWhatItsProviderCannotCarry() {
        api.post("/v1/messages", Map.of("to", phone, "template", "SMS_1")).expect(202);

        try (Node drain = drain("TEXTS", provider.url()).launch()) {
            assertThat(drain.awaitExit()).isZero();
            assertThat(drain.log()).contains("no working provider here can carry");
        }
        assertThat(api.count("messages", "queued")).isOne();
    }

    private void assertDrainFailsAndKeepsTheMessage(Node.Builder builder) {
        String id = Nodes.send(api, phone, Map.of()).id();

        try (Node drain = builder.launch()) {
            assertThat(drain.awaitExit()).isNotZero();
        }

        Reply message = api.get("/v1/messages/" + id);
        assertThat(message.text("status")).isEqualTo("queued");
        assertThat(message.each("attempts", "outcome")).doesNotContain("refused", "unknown");
    }

    /** Each test names its provider differently, since a provider's health outlives the process. */
    private static Node.Builder drain(String name, String url) {
        return Nodes.on(database)
                .set("DOCKET_PROVIDERS_" + name + "_TYPE", "http")
                .set("DOCKET_PROVIDERS_" + name + "_URL", url)
                .args("drain");
    }
}
