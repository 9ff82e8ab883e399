package dev.docket.store;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.support.StillClock;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(StillClock.class)
@Tag("server")
class AutoCommitTest {
    private static Connection open() throws SQLException {
        return requireNonNull(new DocketDriver().connect("jdbc:docket", new java.util.Properties()));
    }

    private static void add(Connection connection, String name) {
        new Sql(connection, Flavor.SERVER).update("insert into counter values (?, 0, 1)", "test.mode." + name);
    }

    private static List<String> committed(Connection other) {
        return Counters.read(new Sql(other, Flavor.SERVER)).keySet().stream()
                .filter(name -> name.startsWith("test.mode."))
                .map(name -> name.substring("test.mode.".length()))
                .toList();
    }

    @Test
    void aConnectionCommitsJustWhenJdbcSaysSo() throws SQLException {
        try (Connection connection = open();
                Connection other = open()) {
            connection.setAutoCommit(false);
            add(connection, "undone");
            assertThat(committed(other)).isEmpty();
            connection.rollback();

            add(connection, "switched");
            connection.setAutoCommit(true);
            assertThat(committed(other)).containsExactly("switched");

            add(connection, "alone");
            assertThat(committed(other)).containsExactlyInAnyOrder("switched", "alone");
        }
    }

    @Test
    void transactionsInARowSwitchTheServerOnce() throws SQLException {
        try (Connection connection = open()) {
            Sql sql = new Sql(connection, Flavor.SERVER);
            Set<Long> switches = new HashSet<>();
            for (int i = 0; i < 3; i++) {
                connection.setAutoCommit(false);
                switches.addAll(sql.list("show session status like 'Com_set_option'", row -> row.getLong(2)));
                connection.commit();
                connection.setAutoCommit(true);
            }
            assertThat(switches).hasSize(1);
        }
    }
}
