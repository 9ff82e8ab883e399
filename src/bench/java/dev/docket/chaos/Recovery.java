package dev.docket.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.chaos.Cluster.Seat;
import dev.docket.support.MockProvider.Call;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Waits for each sign that the site works again after a storm, and notes those that come too late. */
final class Recovery {
    // A dead node's lease runs out within one lease, as does the grace after an outage. A sweep follows each second.
    private static final long RESCUE_MILLIS = Cluster.LEASE_MILLIS + 2000;
    private static final long GIVE_UP_MILLIS = 3 * Cluster.LEASE_MILLIS;

    /** The times from the storm's end until new work flowed, and until what had been in flight was settled. */
    record Times(long resumed, long rescued) {
        boolean recovered() {
            return Math.max(resumed, rescued) < GIVE_UP_MILLIS;
        }
    }

    private final Site site;
    private final Ledger ledger;
    private final Caller caller;
    private final MessageLoad messages;
    private final OrderLoad orders;

    Recovery(Site site, Ledger ledger, Caller caller, MessageLoad messages, OrderLoad orders) {
        this.site = site;
        this.ledger = ledger;
        this.caller = caller;
        this.messages = messages;
        this.orders = orders;
    }

    Times await(String storm, Random random) throws Exception {
        Watch watch = new Watch(storm);
        Crowd crowd = new Crowd(random);
        for (Seat seat : site.cluster.with("api")) {
            crowd.once(_ -> {
                String id = messages.probe(seat);
                watch.resumed(
                        "a delayed message through " + seat,
                        () -> watch.saw(call -> call.id().equals(id)));
            });
        }
        for (Seat seat : site.cluster.with("worker")) {
            crowd.once(_ -> watch.resumed(
                    "a send by " + seat,
                    () -> watch.saw(call -> Gateway.caller(call).equals(seat.process()))));
        }
        for (Seat seat : site.database.isServer() ? site.cluster.all() : List.<Seat>of()) {
            crowd.once(_ -> watch.resumed("Redis on " + seat, () -> hasRedis(seat)));
        }
        crowd.once(own -> {
            String path = "/v1/orders/" + orders.probe(own);
            watch.resumed(
                    "a decision",
                    () -> caller.insist(api -> api.get(path), 200)
                            .reply()
                            .text("status")
                            .equals("accepted"));
        });
        AtomicLong rescued = new AtomicLong();
        crowd.once(_ -> {
            try (Rows rows = new Rows(site.database)) {
                watch.resumed("the last overdue timer", () -> rows.count("timer where due_at < " + watch.since) == 0);
                rescued.set(watch.await(
                        "the end of the last lease",
                        RESCUE_MILLIS,
                        () -> rows.count("lease where holder <> 'merchant' and claimed_at < " + watch.since) == 0));
            }
        });
        crowd.join();
        site.cluster.all().forEach(Seat::checkAlive);
        return new Times(watch.slowest.get(), rescued.get());
    }

    private boolean hasRedis(Seat seat) {
        JsonNode health = caller.insist(() -> seat, api -> api.get("/q/health/ready"), 200)
                .reply()
                .json();
        return health.findValuesAsText("redis").contains("up");
    }

    private final class Watch {
        final long since = Time.now();
        final AtomicLong slowest = new AtomicLong();
        private final String storm;

        Watch(String storm) {
            this.storm = storm;
        }

        void resumed(String sign, BooleanSupplier seen) {
            slowest.accumulateAndGet(await(sign, Cluster.LEASE_MILLIS, seen), Math::max);
        }

        long await(String sign, long limit, BooleanSupplier seen) {
            while (!seen.getAsBoolean() && Time.now() - since < GIVE_UP_MILLIS) {
                Time.pass(100);
            }
            long took = Time.now() - since;
            ledger.check(
                    Rule.RESUMES,
                    took <= limit,
                    "after %s, %s %s %d ms",
                    storm,
                    sign,
                    took < GIVE_UP_MILLIS ? "took" : "had not come in",
                    took);
            return took;
        }

        boolean saw(Predicate<Call> wanted) {
            List<Call> calls = site.gateway.mock.calls();
            // Calls are noted nearly in order.
            for (int i = calls.size() - 1; i >= 0 && Gateway.time(calls.get(i)) > since - 1000; i--) {
                Call call = calls.get(i);
                if (Gateway.time(call) >= since && call.answer() == Gateway.TAKEN && wanted.test(call)) {
                    return true;
                }
            }
            return false;
        }
    }
}
