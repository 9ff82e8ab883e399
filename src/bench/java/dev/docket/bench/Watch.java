package dev.docket.bench;

import dev.docket.support.Node;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Asks a node for its readiness and notes its resident memory, as an orchestrator would: on a new connection. */
final class Watch implements AutoCloseable {
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final List<Long> megabytes = new CopyOnWriteArrayList<>();
    private final Node node;
    private volatile long slowestNanos;
    private final AtomicInteger failures = new AtomicInteger();

    Watch(Node node) {
        this.node = node;
        var _ = timer.scheduleWithFixedDelay(this::look, 0, 250, TimeUnit.MILLISECONDS);
    }

    private void look() {
        long start = System.nanoTime();
        try {
            Client.call(node.port(), Wire.ascii("GET /q/health/ready HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"));
            slowestNanos = Math.max(slowestNanos, System.nanoTime() - start);
            megabytes.add(Startup.residentBytes(node, "VmRSS:") / 1_000_000);
        } catch (IOException e) {
            failures.incrementAndGet();
        }
    }

    String health() {
        return failures + " of " + (megabytes.size() + failures.get()) + " checks failed; the slowest took "
                + Report.millis(slowestNanos);
    }

    /** At the start, after each quarter of the checks, and at most. */
    String memory() {
        return megabytes.isEmpty()
                ? "unknown"
                : IntStream.rangeClosed(0, 4)
                        .mapToObj(quarter -> megabytes
                                .get((megabytes.size() - 1) * quarter / 4)
                                .toString())
                        .collect(Collectors.joining(", ", "", " MB; peak " + Collections.max(megabytes)));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
