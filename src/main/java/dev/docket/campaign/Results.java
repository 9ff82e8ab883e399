package dev.docket.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.docket.api.Problem;
import dev.docket.message.MessageStatus;
import dev.docket.message.Tally;
import dev.docket.store.Database;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A campaign's results, as CSV that a spreadsheet opens without harm. */
@Singleton
public class Results {
    static final List<String> COLUMNS = List.of("line", "phone", "status", "detail", "text", "messageId");

    private static final int PAGE = 1000;

    // An apostrophe keeps a spreadsheet from running a cell or rounding it as a number. One that expects semicolons
    // does not see our quotes, and begins new cells and rows inside a text.
    private static final Pattern MISTAKABLE =
            Pattern.compile("(?<![^;\\t\\n])(?=[\\s\"]*[-=+@＝＋－＠])|^(?=[\\d(.][-\\d\\s().,/:eE+]*$)");

    private record Row(int line, String phone, String status, String detail, String text, String messageId) {}

    private final Database database;
    private final Clock clock;

    @Inject
    Results(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    public Response download(String id) {
        String unfed = Campaign.visible(Campaign.findByIdOptional(id)).fateOfUnfed(clock.millis());

        StreamingOutput file = bytes -> write(id, unfed, new OutputStreamWriter(bytes, UTF_8));
        return Response.ok(file, "text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=\"campaign-" + id + ".csv\"")
                .build();
    }

    private void write(String id, String unfed, Writer out) throws IOException {
        // Without the mark, Excel reads the file in the system's code page.
        out.write('\uFEFF');
        CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(out);
        csv.writeRecord(COLUMNS);
        for (List<Row> page = page(id, unfed, 0);
                !page.isEmpty();
                page = page(id, unfed, page.getLast().line())) {
            for (Row row : page) {
                csv.writeRecord(
                        Integer.toString(row.line()),
                        asText(row.phone()),
                        row.status(),
                        asText(row.detail()),
                        asText(row.text()),
                        row.messageId());
            }
        }
        // A campaign that was purged meanwhile must break the download off, or half of it would pass for the whole.
        if (database.read(sql -> sql.first(
                        "select 1 from campaign where id = ? and stage <> ?",
                        row -> true,
                        id,
                        Campaign.Stage.DISCARDED))
                .isEmpty()) {
            throw Problem.notFound("campaign");
        }
        csv.flush();
    }

    /** Undoes {@link #asText}, for results that are uploaded again. */
    static String original(String cell) {
        String bare = cell.replaceAll("(?<![^;\\t\\n])'", "");
        return asText(bare).equals(cell) ? bare : cell;
    }

    static String asText(String cell) {
        return MISTAKABLE.matcher(cell).replaceAll("'");
    }

    /** Why the row was skipped, or else where its message stands. */
    private static Optional<String> status(ResultSet row, Set<String> claimed) throws SQLException {
        String stored = row.getString("status");
        return stored == null
                ? Optional.ofNullable(row.getString("skipped"))
                : Optional.of(MessageStatus.valueOf(stored)
                        .shown(claimed.contains(row.getString("message_id")))
                        .name());
    }

    private List<Row> page(String id, String unfed, int after) {
        Set<String> claimed = database.read(Tally::claimedIds);
        return database.read(sql -> sql.list(
                "select r.line, r.phone, r.skipped, m.status, coalesce(r.detail, m.reason), r.body, r.message_id from "
                        + sql.flavor().byKey("campaign_row r")
                        + " left join message m on m.id = r.message_id"
                        + " where r.campaign = ? and r.line > ? order by r.line limit ?",
                row -> new Row(
                        row.getInt(1),
                        row.getString(2),
                        status(row, claimed).orElse(unfed).toLowerCase(Locale.ROOT),
                        requireNonNullElse(row.getString(5), ""),
                        row.getString(6),
                        requireNonNullElse(row.getString(7), "")),
                id,
                after,
                PAGE));
    }
}
