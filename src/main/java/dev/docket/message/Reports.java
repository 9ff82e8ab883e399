package dev.docket.message;

import dev.docket.provider.Inbox;
import dev.docket.provider.Providers;
import dev.docket.provider.Report;
import dev.docket.store.Database;
import dev.docket.store.GroupCommit;
import dev.docket.store.Service;
import dev.docket.store.Tx;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** Stores what providers report, in shared transactions. It is the last to stop, since SMPP sessions feed it. */
@Singleton
class Reports implements Service {
    private static final int HEAVIEST = 1000;

    private record Delivery(String provider, List<Report> reports) {}

    private final Receipts receipts;
    private final Replies replies;
    private final CallbackAddresses addresses;
    private final GroupCommit<Delivery, Boolean> commits;

    @Inject
    Reports(Receipts receipts, Replies replies, CallbackAddresses addresses, Database database, Clock clock) {
        this.receipts = receipts;
        this.replies = replies;
        this.addresses = addresses;
        commits = new GroupCommit<>("reports", database, clock, this::store);
    }

    @Override
    public Stage stage() {
        return Stage.CONNECTIONS;
    }

    @Override
    public void start(String installation) {
        commits.start();
    }

    @Override
    public void stop() {
        commits.stop();
    }

    Inbox inbox(Providers.Account account) {
        return new Inbox() {
            @Override
            public Optional<String> callbackUrl() {
                return addresses.url(account);
            }

            @Override
            public CompletableFuture<?> accept(List<Report> reports) {
                return commits.submit(new Delivery(account.name(), reports), Math.min(HEAVIEST, 1 + reports.size()));
            }
        };
    }

    private List<Boolean> store(Tx tx, List<Delivery> deliveries) {
        Map<String, List<Report.Receipt>> byProvider = new TreeMap<>();
        for (Delivery delivery : deliveries) {
            for (Report report : delivery.reports()) {
                switch (report) {
                    case Report.Receipt receipt ->
                        byProvider
                                .computeIfAbsent(delivery.provider(), provider -> new ArrayList<>())
                                .add(receipt);
                    case Report.Reply reply -> replies.store(tx, delivery.provider(), reply);
                }
            }
        }
        Set<String> affected = new TreeSet<>();
        byProvider.forEach((provider, own) -> affected.addAll(receipts.store(tx, provider, own)));
        receipts.settle(tx, affected);
        return Collections.nCopies(deliveries.size(), true);
    }
}
