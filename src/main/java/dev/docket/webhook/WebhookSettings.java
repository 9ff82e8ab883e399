package dev.docket.webhook;

import dev.docket.config.Parsers;
import dev.docket.config.Settings;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

@Singleton
class WebhookSettings {
    final boolean allowPrivate;
    final Duration timeout;
    final int concurrency;
    final Optional<String> trustedCertificates;

    @Inject
    WebhookSettings(Settings settings) {
        allowPrivate = settings.get(
                        "DOCKET_WEBHOOKS_ALLOW_PRIVATE", Parsers.matching("(?i)true|false", "must be true or false"))
                .map(Boolean::parseBoolean)
                .orElse(false);
        timeout = settings.get("DOCKET_WEBHOOKS_TIMEOUT", Parsers.duration("100ms", "1m"))
                .orElse(Duration.ofSeconds(15));
        concurrency = settings.get("DOCKET_WEBHOOKS_CONCURRENCY", Parsers.wholeNumber(1, 1000))
                .orElse(32);
        trustedCertificates = settings.get("DOCKET_WEBHOOKS_CA", Parsers::certificates);
    }
}
