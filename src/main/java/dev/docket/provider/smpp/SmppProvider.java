package dev.docket.provider.smpp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.docket.config.Parsers;
import dev.docket.provider.Answer;
import dev.docket.provider.Answer.Verdict;
import dev.docket.provider.Codes;
import dev.docket.provider.Inbox;
import dev.docket.provider.Provider;
import dev.docket.provider.ProviderSettings;
import dev.docket.provider.Sms;
import dev.docket.sms.Encoding;
import io.quarkus.logging.Log;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jsmpp.InvalidResponseException;
import org.jsmpp.PDUException;
import org.jsmpp.bean.ESMClass;
import org.jsmpp.bean.NumberingPlanIndicator;
import org.jsmpp.bean.RawDataCoding;
import org.jsmpp.bean.RegisteredDelivery;
import org.jsmpp.bean.TypeOfNumber;
import org.jsmpp.extra.NegativeResponseException;
import org.jsmpp.extra.ResponseTimeoutException;
import org.jsmpp.session.SMPPSession;
import org.jspecify.annotations.Nullable;

/** Submits the parts of a message in order. The library blocks, so each place in the window has a thread. */
final class SmppProvider implements Provider {
    private static final String CODES = """
            recipient=0x0B; account=0x0D,0x0E,0x0F,0x53,0x15,0x0A,0x48,0x49; throttled=0x58,0x14;
            retry=0x08,0x64,0x04,0x05; unknown=0x45,0xFF""";
    private static final int WRONG_BIND_STATE = 0x04;
    private static final int LONGEST_SHORT_CODE = 6;

    private final Bind bind;
    private final IdFormat ids;
    private final Codes codes;
    private final int window;
    private final boolean receipts;
    private final ExecutorService submitters;
    private final ScheduledExecutorService keeper;
    private volatile @Nullable Receiver receiver;

    SmppProvider(ProviderSettings settings) {
        bind = new Bind(settings);
        ids = settings.get("ID_FORMAT", IdFormat::parse).orElse(IdFormat.SAME);
        codes = new Codes(CODES, settings);
        window = settings.get("WINDOW", Parsers.wholeNumber(1, 1000)).orElse(10);
        receipts = settings.get("RECEIPTS", Parsers.matching("true|false", "must be true or false"))
                .map(Boolean::valueOf)
                .orElse(true);
        ThreadFactory threads = Thread.ofPlatform()
                .name("docket-smpp-" + settings.name())
                .daemon()
                .factory();
        submitters = Executors.newFixedThreadPool(window, threads);
        keeper = Executors.newSingleThreadScheduledExecutor(threads);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void open(Inbox inbox) {
        receiver = new Receiver(inbox, ids);
        // Receipts and replies need a session even while there is nothing to send.
        keeper.scheduleWithFixedDelay(this::keepBound, 0, 1, TimeUnit.SECONDS);
    }

    private void keepBound() {
        try {
            bind.link(requireNonNull(receiver));
        } catch (IOException e) {
            Log.debug("Not bound yet; the first failure was logged", e);
        }
    }

    @Override
    public int window() {
        return window;
    }

    @Override
    public CompletionStage<Answer> send(Sms sms) {
        return CompletableFuture.supplyAsync(() -> submit(sms), submitters);
    }

    private Answer submit(Sms sms) {
        if (!requireNonNullElse(sms.from(), "").matches("[ -~]*")) {
            return new Answer(Verdict.REFUSED, "SMPP takes only ASCII in a sender");
        }
        Encoding encoding = Encoding.of(sms.text());
        List<String> parts = encoding.split(sms.text());
        List<String> accepted = new ArrayList<>();
        for (int index = sms.partsSent(); index < parts.size(); index++) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            if (parts.size() > 1) {
                // The reference comes from the id, so that a part which is sent later still joins the others.
                content.writeBytes(
                        new byte[] {5, 0, 3, (byte) sms.id().hashCode(), (byte) parts.size(), (byte) (index + 1)});
            }
            content.writeBytes(encoding.encode(parts.get(index)));
            Answer answer = submitPart(sms, encoding, parts.size() > 1, content.toByteArray());
            if (answer.verdict() != Verdict.SENT) {
                return answer.having(accepted);
            }
            accepted.addAll(answer.accepted());
        }
        return Answer.sent(receipts ? accepted : List.of());
    }

    private Answer submitPart(Sms sms, Encoding encoding, boolean hasHeader, byte[] content) {
        Bind.Link link;
        try {
            link = bind.link(requireNonNull(receiver));
        } catch (IOException e) {
            return new Answer(Verdict.PROVIDER_DOWN, e.getMessage());
        }
        link.enter();
        try {
            return Answer.sent(List.of(ids.ofAnswer(submitSm(link.session, sms, encoding, hasHeader, content))));
        } catch (NegativeResponseException e) {
            if (e.getCommandStatus() == WRONG_BIND_STATE) {
                link.session.close();
            }
            String code = String.format(Locale.ROOT, "0x%02X", e.getCommandStatus());
            return new Answer(codes.of(code, Verdict.REFUSED), "SMPP status " + code);
        } catch (PDUException e) {
            return new Answer(Verdict.REFUSED, e.getMessage());
        } catch (ResponseTimeoutException | InvalidResponseException | IOException | RuntimeException e) {
            return new Answer(
                    Verdict.UNKNOWN,
                    link.session.getSessionState().isBound()
                            ? "no valid answer to submit_sm in time"
                            : "the connection was lost");
        } finally {
            link.leave();
        }
    }

    private String submitSm(SMPPSession session, Sms sms, Encoding encoding, boolean hasHeader, byte[] content)
            throws PDUException, ResponseTimeoutException, InvalidResponseException, NegativeResponseException,
                    IOException {
        String from = requireNonNullElse(sms.from(), "");
        boolean numeric = from.matches("\\+?\\d+");
        boolean international = numeric && from.length() > LONGEST_SHORT_CODE;
        TypeOfNumber other = numeric
                ? TypeOfNumber.NETWORK_SPECIFIC
                : from.isEmpty() ? TypeOfNumber.UNKNOWN : TypeOfNumber.ALPHANUMERIC;
        Duration valid =
                Duration.ofSeconds(sms.validSeconds(60, Duration.ofDays(7).toSeconds()));
        String id = session.submitShortMessage(
                        "",
                        international ? TypeOfNumber.INTERNATIONAL : other,
                        international ? NumberingPlanIndicator.ISDN : NumberingPlanIndicator.UNKNOWN,
                        numeric ? from.replace("+", "") : from,
                        TypeOfNumber.INTERNATIONAL,
                        NumberingPlanIndicator.ISDN,
                        sms.toDigits(),
                        new ESMClass(hasHeader ? Deliveries.HAS_HEADER : 0),
                        (byte) 0,
                        (byte) 0,
                        null,
                        String.format(
                                Locale.ROOT,
                                "0000%02d%02d%02d%02d000R",
                                valid.toDays(),
                                valid.toHoursPart(),
                                valid.toMinutesPart(),
                                valid.toSecondsPart()),
                        new RegisteredDelivery(receipts ? 1 : 0),
                        (byte) 0,
                        new RawDataCoding((byte) (encoding == Encoding.UCS2 ? 8 : 0)),
                        (byte) 0,
                        content)
                .getMessageId();
        return requireNonNullElse(id, "");
    }

    @Override
    public void close() {
        keeper.shutdownNow();
        submitters.shutdown();
        bind.close();
    }
}
