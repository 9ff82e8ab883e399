package dev.docket.store;

import dev.docket.config.NodeSettings;
import dev.docket.config.Parsers;
import dev.docket.config.Settings;
import io.quarkus.logging.Log;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Deletes each {@link History} as it passes {@code DOCKET_RETENTION}, a batch of each in turn. */
@Singleton
public class Retention implements Service {
    private static final long SHORTEST_REST_MILLIS = 1000;
    private static final long LONGEST_REST_MILLIS = Duration.ofMinutes(10).toMillis();

    private record Place(History history, String from) {}

    private final Optional<Duration> kept;
    private final Instance<History> histories;
    private final NodeSettings node;
    private final Clock clock;
    private final Loop loop;
    private final Deque<Place> pass = new ArrayDeque<>();
    private long before;
    private long restUntil;

    @Inject
    Retention(Settings settings, @Any Instance<History> histories, NodeSettings node, Clock clock) {
        this.kept = settings.get("DOCKET_RETENTION", Retention::parseAge);
        this.histories = histories;
        this.node = node;
        this.clock = clock;
        this.loop = new Loop("retention", clock, this::step);
    }

    static Duration parseAge(String text) {
        Parsers.require(
                !text.matches("(?i)[^PT]*m\\s*"),
                "could mean months or minutes: write days, as in 180d, or minutes, as in PT6M");
        return Parsers.duration("1s", "3660d").apply(text);
    }

    @Override
    public Stage stage() {
        return Stage.WORKERS;
    }

    @Override
    public void start(String installation) {
        if (kept.isPresent() && node.works()) {
            Log.infof("Finished work is deleted after %s", kept.get());
            loop.start();
        }
    }

    @Override
    public void stop() {
        loop.stop();
    }

    private long step() {
        long keptMillis = kept.orElseThrow().toMillis();
        long began = clock.millis();
        long rest = Math.clamp(keptMillis / 10, SHORTEST_REST_MILLIS, LONGEST_REST_MILLIS);
        if (pass.isEmpty()) {
            if (began < restUntil) {
                return restUntil;
            }
            before = began - keptMillis;
            histories.forEach(history -> pass.add(new Place(history, History.START)));
        }
        // One that fails drops out of this pass, and does not hold up the others.
        Place place = pass.remove();
        restUntil = began + rest;
        place.history().purge(before, place.from()).ifPresent(next -> pass.add(new Place(place.history(), next)));
        long now = clock.millis();
        // Resting for twice as long as a batch took leaves most of the database's time to the queue.
        return now + 2 * (now - began);
    }
}
