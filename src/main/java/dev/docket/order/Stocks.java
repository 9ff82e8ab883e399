package dev.docket.order;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.Json;
import dev.docket.api.Listing;
import dev.docket.api.Page;
import dev.docket.api.Problem;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Sets and reads stock. */
@Singleton
public class Stocks {
    private final Database database;
    private final Ids ids;

    @Inject
    Stocks(Database database, Ids ids) {
        this.database = database;
        this.ids = ids;
    }

    public StockSettings get(Scope scope, String sku) {
        return Stock.<Stock>find("scope = ?1 and sku = ?2", scope.key(), sku)
                .firstResultOptional()
                .orElseThrow(() -> Problem.notFound("stock"))
                .settings();
    }

    public Page<StockSettings> list(Scope scope, Listing listing) {
        listing.where("e.scope =", scope.key());
        listing.along("stock_by_age");
        return listing.fetch("from Stock e", Stock.class, stock -> stock.id)
                .map(stocks -> stocks.stream().map(Stock::settings).toList());
    }

    public StockSettings put(Scope scope, String sku, StockSettings settings) {
        settings.check(sku);
        return database.write(tx -> {
            if (lock(tx, scope, sku).isEmpty()) {
                create(tx, scope, sku);
            }
            return save(tx, scope, sku, settings);
        });
    }

    /** A SKU without a stock is unlimited, and is changed from that. */
    public StockSettings patch(Scope scope, String sku, JsonNode patch) {
        if (!patch.isObject()) {
            throw Problem.invalid("body", "must be one JSON object");
        }
        return database.write(tx -> {
            Optional<StockSettings> stored = lock(tx, scope, sku).map(Stock::settings);
            StockSettings settings = Json.patched(
                    stored.orElseGet(() -> new StockSettings(sku, null, null, null)), patch, StockSettings.class);
            settings.check(sku);
            if (stored.isEmpty()) {
                create(tx, scope, sku);
            }
            return save(tx, scope, sku, settings);
        });
    }

    /** Also forgets what each customer bought. */
    public void delete(Scope scope, String sku) {
        database.run(tx -> lock(tx, scope, sku).ifPresent(stock -> {
            tx.update("delete from stock where scope = ? and sku = ?", scope.key(), sku);
            tx.update("delete from purchase where stock = ?", stock.id);
        }));
    }

    private static Optional<Stock> lock(Tx tx, Scope scope, String sku) {
        return Stock.lock(tx, List.of(scope.key()), List.of(sku)).stream().findFirst();
    }

    private void create(Tx tx, Scope scope, String sku) {
        tx.update("insert into stock (scope, sku, id, sold_out) values (?,?,?,?)", scope.key(), sku, ids.next(), false);
    }

    private static StockSettings save(Tx tx, Scope scope, String sku, StockSettings settings) {
        boolean soldOut = requireNonNullElse(settings.soldOut(), false);
        tx.update(
                "update stock set available = ?, per_customer = ?, sold_out = ? where scope = ? and sku = ?",
                settings.available(),
                settings.perCustomer(),
                soldOut,
                scope.key(),
                sku);
        return new StockSettings(sku, settings.available(), settings.perCustomer(), soldOut);
    }
}
