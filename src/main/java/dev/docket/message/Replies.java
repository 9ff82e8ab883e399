package dev.docket.message;

import dev.docket.api.Digest;
import dev.docket.api.News;
import dev.docket.config.NodeSettings;
import dev.docket.provider.Providers;
import dev.docket.provider.Report;
import dev.docket.sms.Phones;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import dev.docket.store.Store;
import dev.docket.store.Tx;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Stores replies, puts long ones together, and acts on STOP and START. */
@Singleton
class Replies {
    private static final long WAIT_FOR_PIECES_MILLIS = 600_000;
    private static final int LONGEST_ADDRESS = 32;
    private static final int LONGEST_TEXT = 10_000;
    private static final int SWEPT_AT_ONCE = 500;
    private static final String OF_CHAIN = " where chain = ?";

    /** A piece stays for a while after its reply was joined, so that a repeat is known. */
    private record Stored(int number, String text, boolean joined, String provider, String from, String to) {}

    private final MessageLedger ledger;
    private final OptOuts optOuts;
    private final Keywords keywords;
    private final Providers providers;
    private final Phones phones;
    private final Ids ids;
    private final Event<News> news;
    private final Database database;
    private final Store store;
    private final NodeSettings node;
    private final Clock clock;

    @Inject
    Replies(
            MessageLedger ledger,
            OptOuts optOuts,
            Keywords keywords,
            Providers providers,
            Phones phones,
            Ids ids,
            Event<News> news,
            Database database,
            Store store,
            NodeSettings node,
            Clock clock) {
        this.ledger = ledger;
        this.optOuts = optOuts;
        this.keywords = keywords;
        this.providers = providers;
        this.phones = phones;
        this.ids = ids;
        this.news = news;
        this.database = database;
        this.store = store;
        this.node = node;
        this.clock = clock;
    }

    void store(Tx tx, String provider, Report.Reply reply) {
        Report.Piece piece = reply.piece();
        if (piece == null) {
            publish(tx, provider, reply);
            return;
        }
        String chain = Digest.of(String.join(
                "\n", provider, reply.from(), reply.to(), piece.reference(), String.valueOf(piece.total())));
        String text = fit(reply.text(), LONGEST_TEXT);
        // Pieces can reach different nodes at once, and one of them must see them all.
        ProviderRows.create(tx, provider);
        List<Stored> pieces = pieces(tx, chain);
        Optional<Stored> twin = pieces.stream()
                .filter(stored -> stored.number() == piece.number())
                .findFirst();
        if (twin.isPresent() && twin.get().text().equals(text)) {
            return;
        }
        if (twin.isPresent()) {
            // A phone uses its references again.
            close(tx, chain, pieces);
        }
        tx.update(
                "insert into inbound_piece (chain, number, body, joined, provider, sender, recipient, received_at) values (?,?,?,?,?,?,?,?)",
                chain,
                piece.number(),
                text,
                false,
                provider,
                fit(reply.from(), LONGEST_ADDRESS),
                fit(reply.to(), LONGEST_ADDRESS),
                tx.now());
        if (twin.isEmpty() && pieces.size() + 1 == piece.total()) {
            join(tx, pieces(tx, chain));
            tx.update("update inbound_piece set joined = true" + OF_CHAIN, chain);
        }
    }

    /** A reply whose other pieces never came is published with what there is. */
    @Scheduled(every = "1m", delayed = "20s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void sweep() {
        if (node.works() && store.answers()) {
            database.read(sql -> sql.list(
                            "select distinct chain from inbound_piece where received_at < ? limit ?",
                            row -> row.getString(1),
                            clock.millis() - WAIT_FOR_PIECES_MILLIS,
                            SWEPT_AT_ONCE))
                    .forEach(chain -> database.run(tx -> close(tx, chain, pieces(tx, chain))));
        }
    }

    private static List<Stored> pieces(Tx tx, String chain) {
        return tx.list(
                "select number, body, joined, provider, sender, recipient from inbound_piece" + OF_CHAIN
                        + " order by number" + tx.flavor().forUpdate(),
                row -> new Stored(
                        row.getInt(1),
                        row.getString(2),
                        row.getBoolean(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6)),
                chain);
    }

    private void close(Tx tx, String chain, List<Stored> pieces) {
        if (pieces.stream().anyMatch(piece -> !piece.joined())) {
            join(tx, pieces);
        }
        tx.update("delete from inbound_piece" + OF_CHAIN, chain);
    }

    private void join(Tx tx, List<Stored> pieces) {
        Stored first = pieces.getFirst();
        String text = pieces.stream().map(Stored::text).collect(Collectors.joining());
        publish(tx, first.provider(), new Report.Reply("", first.from(), first.to(), text, null, false));
    }

    private void publish(Tx tx, String provider, Report.Reply reply) {
        String id = ids.next();
        // With the sender and the text, since some providers' ids are only serial numbers that start again.
        String origin = reply.id().isEmpty()
                ? id
                : Digest.of(String.join("\n", provider, reply.id(), reply.from(), reply.text()));
        if (tx.first("select 1 from inbound where origin = ?", row -> true, origin)
                .isPresent()) {
            return;
        }
        Optional<String> phone = phones.reported(reply.from());
        Inbound.View view = new Inbound.View(
                id,
                provider,
                phone.orElse(fit(reply.from(), LONGEST_ADDRESS)),
                fit(reply.to(), LONGEST_ADDRESS),
                fit(reply.text(), LONGEST_TEXT),
                Instant.ofEpochMilli(tx.now()));
        tx.update(
                "insert into inbound (id, origin, provider, sender, recipient, body, received_at) values (?,?,?,?,?,?,?)",
                id,
                origin,
                provider,
                view.from(),
                view.to(),
                view.text(),
                tx.now());
        news.fire(new News(tx, List.of(new News.Item("message.received", () -> view))));
        if (phone.isPresent() && keywords.optsIn(view.text())) {
            optOuts.remove(tx, phone.get());
        } else if (phone.isPresent()
                && keywords.optsOut(view.text())
                && optOuts.add(tx, phone.get(), OptOut.Scope.ALL, OptOut.Source.REPLY)
                && !reply.answered()) {
            confirm(tx, provider, phone.get());
        }
    }

    private void confirm(Tx tx, String provider, String phone) {
        keywords.confirmation()
                .filter(text -> providers
                        .named(provider)
                        .filter(account -> account.provider().carriesText())
                        .isPresent())
                .ifPresent(text -> ledger.create(tx, List.of(Draft.optOutConfirmation(phone, text, provider))));
    }

    private static String fit(String text, int longest) {
        return text.codePoints()
                .filter(character -> character != 0)
                .limit(longest)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
