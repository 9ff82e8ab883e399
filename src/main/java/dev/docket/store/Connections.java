package dev.docket.store;

import dev.docket.config.NodeSettings;
import dev.docket.config.Settings;
import io.quarkus.logging.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.Properties;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;

/** Opens connections with the options that Docket's guarantees rest on. */
final class Connections {
    private static final long SHORTEST_IDLE_SECONDS = 2;

    private final StoreSettings store;
    private final long leaseSeconds;

    Connections(StoreSettings store, NodeSettings node) {
        this.store = store;
        this.leaseSeconds = node.lease().toSeconds();
    }

    Connection open() throws SQLException {
        return store.embedded() ? embedded() : server();
    }

    Connection embedded() throws SQLException {
        // In a container the data folder is the one place that is sure to be writable.
        if (System.getProperties()
                        .putIfAbsent("org.sqlite.tmpdir", store.dataDir().toString())
                == null) {
            removeOldLibraries();
        }
        try {
            if (Files.notExists(store.embeddedFile())) {
                Files.createFile(store.embeddedFile(), OwnerOnly.file());
            }
        } catch (IOException e) {
            if (Files.notExists(store.embeddedFile())) {
                throw Settings.wrong("DOCKET_DATA_DIR", "is not writable: " + e);
            }
        }
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        // In pages. One batch changes about the default of 1,000, and so would pay for a checkpoint of its own.
        config.setWalAutocheckpoint(8000);
        config.setBusyTimeout(10_000);
        config.setGetGeneratedKeys(false);
        return JDBC.createConnection("jdbc:sqlite:" + store.embeddedFile(), config.toProperties());
    }

    // The driver unpacks its library under a new name at each start, and a killed process leaves its copy behind.
    private void removeOldLibraries() {
        try (var files = Files.newDirectoryStream(store.dataDir(), "sqlite-*sqlitejdbc*")) {
            for (Path file : files) {
                // A newer one may be that of another process which is just starting.
                if (Files.getLastModifiedTime(file)
                        .toInstant()
                        .plusSeconds(60)
                        .isBefore(Clock.systemUTC().instant())) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            Log.debug("A library of SQLite is in use or already gone", e);
        }
    }

    private Connection server() throws SQLException {
        Properties options = store.login();
        options.setProperty("rewriteBatchedStatements", "true");
        options.setProperty("allowLocalInfile", "false");
        options.setProperty("connectTimeout", "5000");
        options.setProperty("socketTimeout", String.valueOf((leaseSeconds + 30) * 1000));
        options.setProperty("transactionIsolation", "READ-COMMITTED");
        String url = store.serverUrl().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
        Connection connection = new org.mariadb.jdbc.Driver().connect(url, options);
        try (Statement statement = connection.createStatement()) {
            // A frozen node must lose its locks before the nodes that wait for them miss a renewal of their own leases.
            // MySQL can only limit idleness of any kind.
            boolean mariadb =
                    connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
            statement.execute(
                    "set time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES', innodb_lock_wait_timeout = 10, "
                            + (mariadb
                                    ? "in_predicate_conversion_threshold = 0, idle_transaction_timeout = "
                                    : "wait_timeout = ")
                            + Math.max(SHORTEST_IDLE_SECONDS, leaseSeconds / 3));
            return LazyAutoCommit.around(connection);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }
}
