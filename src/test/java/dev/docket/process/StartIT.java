package dev.docket.process;

import static dev.docket.support.Eventually.awaitStatus;
import static dev.docket.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.support.Api;
import dev.docket.support.Database;
import dev.docket.support.MockProvider;
import dev.docket.support.Node;
import dev.docket.support.Phones;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartIT {
    @AutoClose
    private final MockProvider provider = new MockProvider();

    @ParameterizedTest
    @CsvSource({
        "DOCKET_LEASE, soon",
        "DOCKET_LEESE, 30s",
        "DOCKET_RETENTION, 90",
        "DOCKET_ROLES, cook",
        "DOCKET_PROVIDERS_MOCK_TYPE, pigeon",
        "DOCKET_PROVIDERS_MOCK_CONCURENCY, 4"
    })
    void aWrongOrUnknownSettingStopsTheStartWithALineThatNamesIt(String name, String value) {
        try (Database database = Database.embedded();
                Node node = Nodes.sendingTo(provider, database).set(name, value).launch()) {
            assertStoppedBy(name, node);
        }
    }

    @Test
    @Tag("server")
    void aServerDatabaseNeedsAnAdminKey() {
        try (Database database = Database.fresh();
                Node node = Nodes.on(database).unset("DOCKET_ADMIN_KEY").launch()) {
            assertStoppedBy("DOCKET_ADMIN_KEY", node);
        }
    }

    @Test
    void aFirstStartUnderKubernetesMakesAPrivateKeyThatLasts() throws IOException {
        try (Database database = Database.embedded()) {
            Path file = Path.of(database.settings().get("DOCKET_DATA_DIR"), "admin.key");
            Node.Builder builder = Nodes.on(database)
                    .unset("DOCKET_ADMIN_KEY")
                    .unset("DOCKET_SECRET")
                    .set("DOCKET_PROVIDERS_TRIAL_TYPE", "sandbox")
                    .set(injectedByKubernetes());
            String key;
            String id;

            try (Node node = builder.start()) {
                key = Files.readString(file).strip();
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
                assertThat(node.log()).contains(file.toString()).doesNotContain(key);

                Api api = Nodes.api(node).withKey(key);
                id = Nodes.send(api, Phones.nth(0), Map.of("text", "Only pretending"))
                        .id();
                assertThat(awaitStatus(api, "/v1/messages/" + id, "sent").each("attempts", "provider"))
                        .containsExactly("trial");
                eventually(() -> assertThat(node.log()).contains("Only pretending"));
            }

            try (Node node = builder.start()) {
                Nodes.api(node).withKey(key).get("/v1/messages/" + id).expect(200);
            }
        }
    }

    private Map<String, String> injectedByKubernetes() {
        String port = String.valueOf(URI.create(provider.url()).getPort());
        String address = "tcp://127.0.0.1:" + port;
        return Map.of(
                "DOCKET_PORT", address,
                "DOCKET_PORT_8080_TCP", address,
                "DOCKET_PORT_8080_TCP_PROTO", "tcp",
                "DOCKET_SERVICE_HOST", "127.0.0.1",
                "DOCKET_SERVICE_PORT", port,
                "DOCKET_SERVICE_PORT_HTTP", port,
                "DOCKET_DB_SERVICE_HOST", "127.0.0.1",
                "DOCKET_REDIS_PORT", address,
                "DOCKET_REDIS_PORT_6379_TCP_ADDR", "127.0.0.1");
    }

    private static void assertStoppedBy(String setting, Node node) {
        assertThat(node.awaitExit(Duration.ofSeconds(60))).isNotZero();
        assertThat(node.log().lines().filter(line -> line.contains(setting)))
                .as(node.log())
                .hasSize(1);
        assertThat(node.log()).doesNotContain("\tat ");
    }
}
