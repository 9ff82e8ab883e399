package dev.docket.provider;

import dev.docket.config.Parsers;
import dev.docket.config.Settings;
import dev.docket.sms.Phones;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The settings of one provider, under {@code DOCKET_PROVIDERS_<NAME>_}. */
public final class ProviderSettings {
    public static final int DEFAULT_RESENDS = 2;

    private static final List<String> KINDS = List.of("otp", "transactional", "marketing");

    private final Settings settings;
    private final String prefix;
    private final String name;
    private final Optional<String> from;
    private final int concurrency;
    private final Duration timeout;
    private final int resends;
    private final int priority;
    private final Optional<Double> rate;
    private final boolean rateCountsSegments;
    private final Set<String> countries;
    private final Set<String> kinds;
    private final Optional<Price> price;
    private final Duration receiptWait;
    private final Optional<String> callbackToken;

    public ProviderSettings(Settings settings, String variableName) {
        this.settings = settings;
        prefix = "DOCKET_PROVIDERS_" + variableName + "_";
        name = variableName.toLowerCase(Locale.ROOT);
        from = get("FROM", Function.identity());
        concurrency = get("CONCURRENCY", Parsers.wholeNumber(1, 10_000)).orElse(64);
        timeout = get("TIMEOUT", Parsers.duration("100ms", "5m")).orElse(Duration.ofSeconds(15));
        resends = get("RESENDS", ProviderSettings::parseResends).orElse(DEFAULT_RESENDS);
        priority = get("PRIORITY", Parsers.wholeNumber(0, 1000)).orElse(1);
        rate = get("RATE", ProviderSettings::parseRate);
        rateCountsSegments = get("RATE_UNIT", Parsers.matching("messages|segments", "must be messages or segments"))
                .equals(Optional.of("segments"));
        countries = get(
                        "COUNTRIES",
                        text -> words(
                                text.toUpperCase(Locale.ROOT),
                                Phones::isCountry,
                                "ISO 3166 country codes, such as GB,IE"))
                .orElse(Set.of());
        kinds = get(
                        "KINDS",
                        text -> words(
                                text.toLowerCase(Locale.ROOT),
                                KINDS::contains,
                                "kinds, out of " + String.join(",", KINDS)))
                .orElse(Set.copyOf(KINDS));
        price = get("PRICE", Price::parse);
        receiptWait = get("RECEIPT_WAIT", Parsers.duration("0s", "1h")).orElse(Duration.ofSeconds(30));
        callbackToken =
                get("CALLBACK_TOKEN", Parsers.matching("[\\w-]{16,128}", "must be 16 to 128 letters, digits, - or _"));
    }

    public static double parseRate(String text) {
        double rate = text.matches("\\d{0,7}\\.?\\d{1,9}") ? Double.parseDouble(text) : 0;
        Parsers.require(rate >= 0.001 && rate <= 1_000_000, "must be a number from 0.001 to 1000000");
        return rate;
    }

    private static Set<String> words(String text, Predicate<String> known, String what) {
        List<String> words = List.of(text.split("\\s*,\\s*", -1));
        Parsers.require(words.stream().allMatch(known), "must be a list of " + what);
        return Set.copyOf(words);
    }

    private static int parseResends(String text) {
        Parsers.require(text.matches("unlimited|\\d{1,3}"), "must be a whole number from 0 to 999, or unlimited");
        return text.equals("unlimited") ? Integer.MAX_VALUE : Integer.parseInt(text);
    }

    public <T> Optional<T> get(String setting, Function<String, T> parser) {
        return settings.get(prefix + setting, parser);
    }

    public <T> T require(String setting, Function<String, T> parser) {
        return get(setting, parser).orElseThrow(() -> wrong(setting, "is required"));
    }

    public Optional<String> line(String setting) {
        return get(setting, Parsers.matching("\\P{Cc}+", "must be one line"));
    }

    public String requireLine(String setting) {
        return line(setting).orElseThrow(() -> wrong(setting, "is required"));
    }

    public RuntimeException wrong(String setting, String problem) {
        return Settings.wrong(prefix + setting, problem);
    }

    /** The certificates to trust in place of the system's, as PEM. */
    public Optional<String> trustedCertificates() {
        return get("CA", Parsers::certificates);
    }

    public String name() {
        return name;
    }

    public Optional<String> from() {
        return from;
    }

    public int concurrency() {
        return concurrency;
    }

    public Duration timeout() {
        return timeout;
    }

    public int resends() {
        return resends;
    }

    public int priority() {
        return priority;
    }

    public Optional<Double> rate() {
        return rate;
    }

    public boolean rateCountsSegments() {
        return rateCountsSegments;
    }

    /** Empty means all. */
    public Set<String> countries() {
        return countries;
    }

    public Set<String> kinds() {
        return kinds;
    }

    public Optional<Price> price() {
        return price;
    }

    public Duration receiptWait() {
        return receiptWait;
    }

    public Optional<String> callbackToken() {
        return callbackToken;
    }
}
