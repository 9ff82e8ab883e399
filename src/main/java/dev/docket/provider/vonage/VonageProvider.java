package dev.docket.provider.vonage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.config.Parsers;
import dev.docket.provider.Answer;
import dev.docket.provider.Answer.Verdict;
import dev.docket.provider.Callback;
import dev.docket.provider.Codes;
import dev.docket.provider.Inbox;
import dev.docket.provider.Provider;
import dev.docket.provider.ProviderSettings;
import dev.docket.provider.Report;
import dev.docket.provider.Report.Fate;
import dev.docket.provider.Sms;
import dev.docket.provider.Wording;
import dev.docket.provider.http.HttpAnswer;
import dev.docket.provider.http.HttpLine;
import dev.docket.sms.Encoding;
import io.quarkus.logging.Log;
import io.vertx.core.http.RequestOptions;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;

final class VonageProvider implements Provider {
    private static final String CODES =
            "recipient=7,33; request=2,3,6,12,22; account=4,8,9,11,14,15,23,29,32; throttled=1,10; retry=5";
    private static final int LONGEST_CALLBACK = 100;

    private final HttpLine line;
    private final Clock clock;
    private final RequestOptions target;
    private final String key;
    private final Optional<VonageSignature> signature;
    private final Optional<String> authorization;
    private final Codes codes;
    private volatile Optional<String> callbackUrl = Optional.empty();

    VonageProvider(ProviderSettings settings, HttpLine line, Clock clock) {
        this.line = line;
        this.clock = clock;
        key = settings.requireLine("USER");
        String method = settings.get(
                        "SIGNATURE_METHOD",
                        Parsers.matching(
                                "md5hash|md5|sha1|sha256|sha512", "must be md5hash, md5, sha1, sha256 or sha512"))
                .orElse("md5hash");
        signature = settings.line("SIGNATURE_SECRET").map(secret -> new VonageSignature(secret, method));
        Optional<String> password =
                signature.isPresent() ? settings.line("PASSWORD") : Optional.of(settings.requireLine("PASSWORD"));
        // Vonage refuses a request that has both a signature and the secret.
        authorization = password.filter(secret -> signature.isEmpty()).map(secret -> Wording.basic(key, secret));
        codes = new Codes(CODES, settings);
        target = HttpLine.post(HttpLine.base(settings, "https://rest.nexmo.com") + "/sms/json");
    }

    @Override
    public void open(Inbox inbox) {
        callbackUrl = inbox.callbackUrl();
        if (callbackUrl.orElse("").length() > LONGEST_CALLBACK) {
            Log.warn(
                    "The callback address is longer than the 100 characters that Vonage takes with a message. Set it in Vonage's dashboard.");
        }
    }

    @Override
    public CompletionStage<Answer> send(Sms sms) {
        Map<String, String> form = new TreeMap<>();
        form.put("to", sms.toDigits());
        form.put("text", sms.text());
        form.put("type", Encoding.of(sms.text()) == Encoding.GSM7 ? "text" : "unicode");
        form.put("ttl", String.valueOf(sms.validSeconds(20, 604_800) * 1000));
        form.put("client-ref", sms.id());
        Optional.ofNullable(sms.from()).ifPresent(from -> form.put("from", from.replaceFirst("^\\+", "")));
        callbackUrl.filter(url -> url.length() <= LONGEST_CALLBACK).ifPresent(url -> form.put("callback", url));
        signature.ifPresent(signer -> {
            form.put("api_key", key);
            form.put("timestamp", String.valueOf(clock.millis() / 1000));
            form.put("sig", signer.of(form));
        });
        return line.postForm(target, authorization, form, this::judge);
    }

    private Answer judge(HttpAnswer answer) {
        List<String> ids = new ArrayList<>();
        List<JsonNode> failed = new ArrayList<>();
        for (JsonNode part : answer.json().path("messages")) {
            if (Callback.field(part, "status").equals("0")) {
                ids.add(Callback.field(part, "message-id"));
            } else {
                failed.add(part);
            }
        }
        if (failed.isEmpty()) {
            return ids.isEmpty() ? answer.failed(answer.failure(), answer.body()) : Answer.sent(ids);
        }
        String code = Callback.field(failed.getFirst(), "status");
        String why = "status " + code + " " + Callback.field(failed.getFirst(), "error-text");
        // Vonage does the splitting, so another try would repeat the parts that it took.
        return ids.isEmpty()
                ? answer.failed(codes.of(code, Verdict.REFUSED), why)
                : answer.failed(
                        Verdict.REFUSED,
                        "only " + ids.size() + " of " + (ids.size() + failed.size()) + " parts were taken: " + why);
    }

    @Override
    public boolean receiptsNameTheMessage() {
        return callbackUrl.isPresent();
    }

    @Override
    public boolean signsCallbacks() {
        return signature.isPresent();
    }

    @Override
    public List<Report> read(Callback callback) {
        // Vonage tries an address with an empty request when it is entered in the dashboard.
        List<JsonNode> records =
                callback.records().stream().filter(record -> !record.isEmpty()).toList();
        if (signature.isPresent() && !records.stream().allMatch(signature.get()::holds)) {
            throw Callback.forged();
        }
        return records.stream().map(VonageProvider::report).toList();
    }

    private static Report report(JsonNode fields) {
        String id = Callback.required(fields, "messageId");
        String status = Callback.field(fields, "status");
        if (status.isEmpty()) {
            return new Report.Reply(
                    id,
                    Wording.international(Callback.required(fields, "msisdn")),
                    Callback.field(fields, "to"),
                    Callback.field(fields, "text"),
                    Report.Piece.of(
                            Callback.field(fields, "concat-ref"),
                            fields.path("concat-part").asInt(),
                            fields.path("concat-total").asInt()),
                    false);
        }
        String error = Callback.field(fields, "err-code");
        Fate fate = switch (status) {
            case "delivered" -> Fate.DELIVERED;
            case "expired", "failed", "rejected" -> error.equals("9") ? Fate.OPTED_OUT : Fate.UNDELIVERED;
            default -> Fate.PENDING;
        };
        return new Report.Receipt(id, Callback.field(fields, "client-ref"), fate, status + " " + error, true);
    }

    @Override
    public void close() {
        line.close();
    }
}
