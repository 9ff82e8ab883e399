package dev.docket.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** One seed: starts a site, keeps it under load through the storms, lets it finish, and audits it. */
final class Run {
    // Longer than any order's deadline, and than the pause after the few failures that a storm gives one message.
    private static final long STUCK_MILLIS = 20_000;

    // Lets the calls that a storm finds in flight begin inside it, where its costs are counted.
    private static final int LEAD_MILLIS = 100;
    private static final int STAGGER_MILLIS = 600;

    private final Site site;
    private final Ledger ledger;
    private final Random random;
    private final Caller caller;
    private final MessageLoad messages;
    private final OrderLoad orders;
    private final CampaignLoad campaign;
    private final Recovery recovery;

    private Run(Site site, Ledger ledger, Random random) {
        this.site = site;
        this.ledger = ledger;
        this.random = random;
        caller = new Caller(site.cluster, ledger);
        messages = new MessageLoad(caller, ledger);
        orders = new OrderLoad(caller, ledger);
        campaign = new CampaignLoad(caller, ledger);
        recovery = new Recovery(site, ledger, caller, messages, orders);
    }

    /** Returns whether every rule held. */
    static boolean of(long seed, Options options, Optional<DatabaseServer> server) throws Exception {
        Ledger ledger = new Ledger();
        Report report = new Report(seed, ledger);
        // Neighbouring seeds would give Random nearly the same first numbers.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        try (Site site = new Site(seed, server, ledger)) {
            List<List<Fault>> plan = Plan.storms(site, options, random);
            site.start(random.nextBoolean());
            new Run(site, ledger, random).play(plan, options.load(), report);
        } finally {
            report.breaches();
        }
        return ledger.breaches().isEmpty();
    }

    private void play(List<List<Fault>> plan, double pace, Report report) throws Exception {
        caller.insist(
                api -> api.within(Duration.ofSeconds(30))
                        .post("/v1/webhooks", Map.of("url", site.receiver.url(), "events", Audit.EVENTS)),
                201);
        orders.prepare();
        Crowd load = new Crowd(random);
        // A cold JVM is no fault, so how long it takes to get going is kept out of the ledger. It gets a trickle until
        // then: under the whole load, on a slow machine, its first sends outlast the provider's timeout.
        messages.trickle(load, pace);
        new Recovery(site, new Ledger(), caller, messages, orders).await("the start", random);
        campaign.start();
        messages.start(load, pace);
        orders.start(load, pace);
        // Until the longest delay has passed, fewer timers fall due than a fault should meet.
        Time.pass(MessageLoad.LONGEST_DELAY_MILLIS);
        boolean alive = true;
        List<Storm> storms = new ArrayList<>();
        for (int i = 0; alive && i < plan.size(); i++) {
            storms.add(weather(plan.get(i)));
            alive = storms.get(i).recovery().recovered();
        }

        load.join();
        try (Rows rows = new Rows(site.database)) {
            long loadEnded = Time.now();
            awaitTheEnd(rows);
            long drainMillis = Time.now() - loadEnded;
            JsonNode stats =
                    caller.insist(api -> api.get("/v1/stats"), 200).reply().json();
            List<Long> copies = new Audit(site, ledger, rows).run(stats, campaign.read());
            report.costs(storms, site.gateway.mock.calls(), copies);
            report.totals(storms, stats, copies.size(), drainMillis);
        }
    }

    private Storm weather(List<Fault> faults) throws Exception {
        String name = faults.stream().map(Fault::toString).collect(Collectors.joining(" + "));
        long from = Time.now();
        Saboteur saboteur = new Saboteur(site, ledger);
        Crowd crowd = new Crowd(random);
        for (Fault fault : faults) {
            crowd.once(own -> {
                Time.pass(LEAD_MILLIS + own.nextInt(STAGGER_MILLIS));
                saboteur.cause(fault, own);
            });
        }
        crowd.join();
        long ended = Time.now();
        Recovery.Times times = recovery.await(name, random);
        return new Storm(name, faults.size(), from, ended, Time.now(), times);
    }

    private void awaitTheEnd(Rows rows) {
        long last = -1;
        long changedAt = Time.now();
        while (Time.now() - changedAt < STUCK_MILLIS) {
            boolean done = campaign.isDone();
            long unfinished = rows.unfinished();
            if (done && unfinished == 0) {
                return;
            }
            long progress = rows.count("attempt");
            if (progress != last) {
                last = progress;
                changedAt = Time.now();
            }
            Time.pass(250);
        }
    }
}
