package dev.docket.message;

import dev.docket.store.Sql;
import dev.docket.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** Stores and loads many messages at once. On this path, which every message takes, Hibernate cost a fifth of the time. */
final class MessageRows {
    private static final String COLUMNS =
            "id, recipient, sender, body, template, params, route, confirms_opt_out, code_seed, campaign, sending_window,"
                    + " kind, provider, reference, created_at, ttl, updated_at, status, reason, attempts, retries,"
                    + " unknowns, in_doubt, failed_at, parts_sent, send_at, due_at, expires_at";
    private static final String INSERT = "insert into message (" + COLUMNS + ") values ("
            + COLUMNS.replaceAll("\\w+", "?").replace(" ", "") + ")";

    private MessageRows() {}

    static void insert(Tx tx, List<Message> messages) {
        tx.batch(INSERT, messages, message -> {
            Progress state = message.progress;
            return Sql.row(
                    message.id,
                    message.recipient,
                    message.sender,
                    message.body,
                    message.template,
                    message.params,
                    message.route,
                    message.confirmsOptOut,
                    message.codeSeed,
                    message.campaign,
                    message.sendingWindow,
                    message.kind,
                    message.provider,
                    message.reference,
                    message.createdAt,
                    message.ttl,
                    message.updatedAt,
                    state.status(),
                    state.reason(),
                    state.attempts(),
                    state.retries(),
                    state.unknowns(),
                    state.inDoubt(),
                    state.failedAt(),
                    state.partsSent(),
                    state.sendAt(),
                    state.dueAt(),
                    state.expiresAt());
        });
    }

    static List<Message> load(Sql sql, Collection<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : sql.list(
                        "select " + COLUMNS + " from " + sql.flavor().byKey("message") + " where id" + Sql.in(ids),
                        MessageRows::read,
                        ids);
    }

    /** Locks the messages until the transaction ends. */
    static List<Message> lock(Tx tx, Collection<String> ids) {
        return tx.byKeys(COLUMNS, "message", "id", ids, tx.flavor().forUpdate(), MessageRows::read);
    }

    private static Message read(ResultSet row) throws SQLException {
        Message message = new Message();
        int column = 0;
        message.id = row.getString(++column);
        message.recipient = row.getString(++column);
        message.sender = row.getString(++column);
        message.body = row.getString(++column);
        message.template = row.getString(++column);
        message.params = row.getString(++column);
        message.route = row.getString(++column);
        message.confirmsOptOut = row.getBoolean(++column);
        message.codeSeed = row.getString(++column);
        message.campaign = row.getString(++column);
        message.sendingWindow = row.getString(++column);
        message.kind = Kind.valueOf(row.getString(++column));
        message.provider = row.getString(++column);
        message.reference = row.getString(++column);
        message.createdAt = row.getLong(++column);
        message.ttl = row.getLong(++column);
        message.updatedAt = row.getLong(++column);
        message.progress = new Progress(
                MessageStatus.valueOf(row.getString(++column)),
                row.getString(++column),
                row.getInt(++column),
                row.getInt(++column),
                row.getInt(++column),
                row.getBoolean(++column),
                row.getString(++column),
                row.getInt(++column),
                row.getLong(++column),
                row.getLong(++column),
                row.getLong(++column));
        return message;
    }
}
