package dev.docket.console;

import dev.docket.api.Json;
import dev.docket.message.Kind;
import dev.docket.message.MessageStatus;
import dev.docket.message.ProviderView;
import dev.docket.monitor.Oldest;
import dev.docket.monitor.Sample;
import dev.docket.monitor.Stats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The state of the installation, and what in it needs somebody's attention.
 *
 * @param ages of the oldest work, by queue
 * @param steps the traffic over the range that is shown
 */
public record Overview(
        Stats stats,
        List<ProviderView> providers,
        Map<String, Duration> ages,
        List<Sample> steps,
        boolean ofDay,
        boolean redisIsAway) {
    private static final Duration LONG_FOR_AN_ORDER = Duration.ofMinutes(3);
    private static final Duration LONG_FOR_A_CODE = Duration.ofSeconds(30);
    private static final Duration LONG_FOR_THE_REST = Duration.ofMinutes(5);

    /** The page is the one that helps, and the right is what that page needs. */
    public record Concern(boolean grave, String text, String page, Right right) {}

    public record Wait(String queue, Duration age) {}

    public long ordersWaiting() {
        return stats.orders().getOrDefault("pending", 0L) + stats.orders().getOrDefault("processing", 0L);
    }

    public long messagesWaiting() {
        return count(MessageStatus.QUEUED) + count(MessageStatus.SENDING);
    }

    public long scheduled() {
        return count(MessageStatus.SCHEDULED);
    }

    private long count(MessageStatus status) {
        return stats.messages().getOrDefault(status.label(), 0L);
    }

    public long orders() {
        return steps.stream().mapToLong(Sample::orders).sum();
    }

    public long messages() {
        return steps.stream().mapToLong(Sample::messages).sum();
    }

    public long sent() {
        return steps.stream().mapToLong(Sample::sent).sum();
    }

    public long failed() {
        return steps.stream().mapToLong(Sample::failed).sum();
    }

    public String range() {
        return ofDay ? "the last day" : "the last hour";
    }

    public List<Wait> waits() {
        return List.of(
                new Wait("Orders", age(Oldest.ORDERS)),
                new Wait("Verification codes", age(Kind.OTP.label())),
                new Wait("Transactional messages", age(Kind.TRANSACTIONAL.label())),
                new Wait("Marketing messages", age(Kind.MARKETING.label())),
                new Wait("Webhook deliveries", age(Oldest.WEBHOOKS)));
    }

    private Duration age(String queue) {
        return ages.getOrDefault(queue, Duration.ZERO);
    }

    /** The charts' figures, as JSON. */
    public String series() {
        return Json.write(Map.of(
                "at", column(sample -> sample.at() / 1000),
                "orders", column(Sample::orders),
                "messages", column(Sample::messages),
                "sent", column(Sample::sent),
                "failed", column(Sample::failed),
                "ordersWaiting", column(Sample::ordersWaiting),
                "messagesWaiting", column(Sample::messagesWaiting)));
    }

    private List<Long> column(Function<Sample, Long> value) {
        return steps.stream().map(value).toList();
    }

    /** The gravest first. */
    public List<Concern> concerns() {
        List<Concern> concerns = new ArrayList<>();
        long waiting = messagesWaiting();
        String held = waiting == 0
                ? "messages will wait"
                : Words.of(waiting, "message") + (waiting == 1 ? " is" : " are") + " waiting";
        if (providers.isEmpty()) {
            concerns.add(aboutMessages(waiting > 0, "No provider is set: " + held + ".", MessageStatus.QUEUED));
        } else if (providers.stream().noneMatch(provider -> provider.state() == ProviderView.State.UP)) {
            concerns.add(aboutMessages(true, "No provider is sending: " + held + ".", MessageStatus.QUEUED));
        }
        providers.stream()
                .filter(provider -> provider.state() != ProviderView.State.UP)
                .map(Overview::about)
                .forEach(concerns::add);
        if (age(Oldest.ORDERS).compareTo(LONG_FOR_AN_ORDER) > 0) {
            concerns.add(new Concern(
                    true,
                    "An order has waited " + Words.rounded(age(Oldest.ORDERS)) + " for its merchant.",
                    "orders?status=pending",
                    Right.READ_ORDERS));
        }
        if (age(Kind.OTP.label()).compareTo(LONG_FOR_A_CODE) > 0) {
            concerns.add(aboutMessages(
                    true,
                    "A verification code has waited " + Words.rounded(age(Kind.OTP.label())) + " to be sent.",
                    MessageStatus.QUEUED));
        }
        if (age(Kind.TRANSACTIONAL.label()).compareTo(LONG_FOR_THE_REST) > 0) {
            concerns.add(aboutMessages(
                    false,
                    "A transactional message has waited " + Words.rounded(age(Kind.TRANSACTIONAL.label()))
                            + " to be sent.",
                    MessageStatus.QUEUED));
        }
        if (failed() > 0) {
            concerns.add(aboutMessages(
                    false,
                    "Messages had " + Words.of(failed(), "failure") + " in " + range() + ".",
                    commonestFailure()));
        }
        if (age(Oldest.WEBHOOKS).compareTo(LONG_FOR_THE_REST) > 0) {
            concerns.add(new Concern(
                    false,
                    "A webhook is " + Words.rounded(age(Oldest.WEBHOOKS)) + " behind.",
                    "webhooks",
                    Right.MANAGE_WEBHOOKS));
        }
        if (redisIsAway) {
            concerns.add(new Concern(
                    false,
                    "Redis does not answer. Nothing is lost, but timers and kitchen screens can be a second or two late.",
                    "",
                    Right.WATCH));
        }
        concerns.sort(Comparator.comparing(concern -> !concern.grave()));
        return concerns;
    }

    private MessageStatus commonestFailure() {
        return Collections.max(
                List.of(
                        MessageStatus.FAILED,
                        MessageStatus.UNDELIVERED,
                        MessageStatus.EXPIRED,
                        MessageStatus.UNCONFIRMED),
                Comparator.comparingLong(this::count));
    }

    private static Concern aboutMessages(boolean grave, String text, MessageStatus status) {
        return new Concern(grave, text, "messages?status=" + status.label(), Right.READ_MESSAGES);
    }

    private static Concern about(ProviderView provider) {
        boolean paused = provider.state() == ProviderView.State.PAUSED;
        String cause = paused || provider.lastError() == null ? "." : ": " + provider.lastError();
        return new Concern(
                !paused,
                "The provider " + provider.name() + " is " + provider.state().label() + cause,
                "",
                Right.WATCH);
    }
}
