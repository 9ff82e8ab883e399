package dev.docket.provider.smpp;

import dev.docket.config.Parsers;
import dev.docket.provider.ProviderSettings;
import io.quarkus.logging.Log;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jsmpp.bean.BindType;
import org.jsmpp.bean.NumberingPlanIndicator;
import org.jsmpp.bean.TypeOfNumber;
import org.jsmpp.extra.SessionState;
import org.jsmpp.session.BindParameter;
import org.jsmpp.session.SMPPSession;
import org.jspecify.annotations.Nullable;

/** One transceiver session, bound again whenever it is lost. */
final class Bind {
    private static final long LONGEST_PAUSE_MILLIS = 10_000;
    private static final int RECEIVING_THREADS = 16;
    private static final int RECEIVING_QUEUE = 10_000;

    /** A session, and the threads that wait for an answer on it. */
    static final class Link {
        final SMPPSession session;
        private final Set<Thread> waiting = new HashSet<>();

        private Link(SMPPSession session) {
            this.session = session;
        }

        synchronized void enter() {
            waiting.add(Thread.currentThread());
        }

        synchronized void leave() {
            waiting.remove(Thread.currentThread());
            Thread.interrupted();
        }

        // The library would let them wait out their timeout, and the window would stay shut for that long.
        private synchronized void abandon() {
            waiting.forEach(Thread::interrupt);
        }
    }

    private final String name;
    private final URI address;
    private final String user;
    private final String password;
    private final String systemType;
    private final Duration enquireLink;
    private final Sockets sockets;
    private volatile @Nullable Link link;
    private volatile boolean closed;
    private String failure = "";
    private long pauseMillis;
    private long failedAtNanos;

    Bind(ProviderSettings settings) {
        name = settings.name();
        address = settings.require("URL", text -> {
            String rule = "must look like smpp://host:2775 or smpps://host:3550";
            Parsers.require(text.matches("smpps?://([\\w.-]+|\\[[\\p{XDigit}:]+]):\\d{1,5}/?"), rule);
            URI url = URI.create(text);
            Parsers.require(url.getHost() != null && url.getPort() <= 65535, rule);
            return url;
        });
        user = settings.require("USER", ascii(15));
        password = settings.get("PASSWORD", ascii(8)).orElse("");
        // A name that ended in _TYPE would declare another provider.
        systemType = settings.get("SYSTEMTYPE", ascii(12)).orElse("");
        enquireLink =
                settings.get("ENQUIRE_LINK", Parsers.duration("100ms", "10m")).orElse(Duration.ofSeconds(30));
        sockets = new Sockets(address.getScheme().equals("smpps"), settings.trustedCertificates(), (int)
                settings.timeout().toMillis());
    }

    private static Function<String, String> ascii(int longest) {
        return Parsers.matching(
                "[ -~]{1," + longest + "}", "must be at most " + longest + " ASCII characters, as SMPP 3.4 has it");
    }

    /** Binds if need be. After a failure it refuses at once for a while, since an SMSC may ban a client that hammers. */
    synchronized Link link(Receiver receiver) throws IOException {
        Link current = link;
        if (current != null && current.session.getSessionState().isBound()) {
            return current;
        }
        if (closed || (pauseMillis > 0 && System.nanoTime() - failedAtNanos < pauseMillis * 1_000_000)) {
            throw new IOException(closed ? "this node is stopping" : failure);
        }
        try {
            current = connect(receiver);
        } catch (IOException | RuntimeException e) {
            failure = "cannot bind: " + e.getMessage();
            if (pauseMillis == 0) {
                Log.warnf("Provider %s %s", name, failure);
            }
            pauseMillis = Math.clamp(pauseMillis * 2, 500, LONGEST_PAUSE_MILLIS);
            failedAtNanos = System.nanoTime();
            throw new IOException(failure, e);
        }
        Log.infof("Provider %s is bound", name);
        pauseMillis = 0;
        link = current;
        return current;
    }

    private Link connect(Receiver receiver) throws IOException {
        SMPPSession session = new SMPPSession(sockets);
        Link fresh = new Link(session);
        session.setEnquireLinkTimer((int) enquireLink.toMillis());
        session.setTransactionTimer(sockets.timeoutMillis());
        session.setPduProcessorDegree(RECEIVING_THREADS);
        session.setQueueCapacity(RECEIVING_QUEUE);
        session.setMessageReceiverListener(receiver);
        session.addSessionStateListener((now, before, source) -> {
            if (now == SessionState.CLOSED) {
                fresh.abandon();
            }
        });
        session.connectAndBind(
                address.getHost(),
                address.getPort(),
                new BindParameter(
                        BindType.BIND_TRX,
                        user,
                        password,
                        systemType,
                        TypeOfNumber.UNKNOWN,
                        NumberingPlanIndicator.UNKNOWN,
                        null),
                sockets.timeoutMillis());
        return fresh;
    }

    void close() {
        closed = true;
        Link current = link;
        if (current != null) {
            current.session.setTransactionTimer(1000);
            current.session.unbindAndClose();
        }
    }
}
