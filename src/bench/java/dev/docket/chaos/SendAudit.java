package dev.docket.chaos;

import static java.util.Objects.requireNonNullElse;

import dev.docket.chaos.Ledger.Interruption;
import dev.docket.chaos.Ledger.Interruption.Kind;
import dev.docket.chaos.Ledger.Sms;
import dev.docket.support.MockProvider.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds every message, notices and the campaign's too, against what the provider really got. */
final class SendAudit {
    // From the start of a send until the provider has read it, on a machine that is short of processors.
    private static final long TRANSIT_MILLIS = Cluster.LEASE_MILLIS / 4;

    // A result waits to be recorded for as long as the database is away.
    private static final long UNRECORDED_MILLIS = 2 * Cluster.LEASE_MILLIS;

    private final Ledger ledger;
    private final Map<String, List<Call>> callsById;
    private final List<Call> cutOff = new ArrayList<>();
    private final List<Long> copies = new ArrayList<>();

    SendAudit(Ledger ledger, List<Call> calls) {
        this.ledger = ledger;
        callsById = calls.stream().sorted(Comparator.comparing(Call::at)).collect(Collectors.groupingBy(Call::id));
    }

    /** Returns the time of each call that led to a second copy. */
    List<Long> run(List<Rows.Message> messages, Map<String, Sms> asked) {
        for (Rows.Message message : messages) {
            List<Call> calls = requireNonNullElse(callsById.remove(message.id()), List.of());
            List<Call> received =
                    calls.stream().filter(Gateway::reachedRecipient).toList();
            // Docket made the others itself, and nobody has delayed or cancelled them.
            Sms sms = asked.getOrDefault(message.id(), new Sms(message.text(), message.to(), 0, 0));
            ledger.check(
                    Rule.PROPER_END,
                    hasProperEnd(message, sms, calls, received),
                    "%s after %s",
                    message,
                    describe(calls));
            calls.forEach(call -> checkCall(message, sms, call));
            ledger.check(
                    Rule.CANCELLED,
                    sms.cancelledAt == Long.MAX_VALUE
                            || (message.status().equals("cancelled")
                                    && received.isEmpty()
                                    && calls.stream().allMatch(call -> Gateway.time(call) <= sms.cancelledAt)),
                    "%s after %s",
                    message,
                    describe(calls));
            checkCopies(message, received);
        }
        callsById.keySet().forEach(id -> ledger.check(Rule.PROPER_END, false, "%s was sent, and is not stored", id));
        checkNoMoreThanInFlight();
        return copies;
    }

    /** A call can fit two interruptions that came close together. Taken in order of time, it goes to the first with room. */
    private void checkNoMoreThanInFlight() {
        Map<Interruption, Integer> caused = new HashMap<>();
        cutOff.sort(Comparator.comparing(Call::at));
        for (Call call : cutOff) {
            List<Interruption> causes = crashesAround(call);
            Interruption cause = causes.stream()
                    .filter(each -> caused.getOrDefault(each, 0) < Cluster.CONCURRENCY)
                    .findFirst()
                    .orElse(causes.get(0));
            caused.merge(cause, 1, Integer::sum);
        }
        caused.forEach((cause, count) ->
                ledger.check(Rule.COPIES, count <= Cluster.CONCURRENCY, "%s caused %d copies", cause, count));
    }

    private static boolean hasProperEnd(Rows.Message message, Sms sms, List<Call> calls, List<Call> received) {
        boolean overdue = sms.ttl > 0 && message.expiresAt() <= Time.now();
        return switch (message.status()) {
            case "sent" -> message.sent() == 1 && wasAnswered(calls, Gateway.TAKEN);
            case "failed" -> wasAnswered(calls, Gateway.REFUSED);
            case "expired" -> overdue && received.isEmpty();
            case "cancelled" -> sms.cancelAsked && received.isEmpty();
            case "unconfirmed" -> message.unknown() > (overdue ? 0 : Cluster.RESENDS);
            default -> false;
        };
    }

    private static boolean wasAnswered(List<Call> calls, int answer) {
        return calls.stream().anyMatch(call -> call.answer() == answer);
    }

    private void checkCall(Rows.Message message, Sms sms, Call call) {
        long at = Gateway.time(call);
        ledger.check(
                Rule.PROPER_END,
                call.to().equals(sms.to) && call.text().equals(sms.reference),
                "%s was sent as %s",
                message,
                call.body());
        ledger.check(Rule.ON_TIME, at >= sms.notBefore, "%s was sent %d ms early", message, sms.notBefore - at);
        ledger.check(
                Rule.ON_TIME,
                at <= message.expiresAt() + TRANSIT_MILLIS || wasFrozenInMidSend(call, message.expiresAt()),
                "%s was sent %d ms after its ttl",
                message,
                at - message.expiresAt());
    }

    private boolean wasFrozenInMidSend(Call call, long expiresAt) {
        return around(call).anyMatch(each -> each.kind() == Kind.FREEZE && each.from() <= expiresAt + TRANSIT_MILLIS);
    }

    /** All copies but one need a reason: the provider hid that it had taken one, or its sender was killed or frozen. */
    private void checkCopies(Rows.Message message, List<Call> received) {
        int extra = received.size() - 1;
        if (extra <= 0) {
            return;
        }
        received.subList(0, extra).forEach(call -> copies.add(Gateway.time(call)));
        ledger.check(
                Rule.COPIES,
                extra <= Math.min(message.unknown(), Cluster.RESENDS),
                "%s after %s",
                message,
                describe(received));

        List<Call> answered =
                received.stream().filter(call -> call.answer() == Gateway.TAKEN).toList();
        int unexplained = answered.size() - 1;
        boolean stopped = false;
        for (Call call : answered) {
            stopped |= around(call).anyMatch(each -> each.kind() == Kind.STOP);
            if (unexplained > 0 && !crashesAround(call).isEmpty()) {
                unexplained--;
                cutOff.add(call);
            }
        }
        ledger.check(
                stopped ? Rule.ORDERLY_STOP : Rule.COPIES,
                unexplained <= 0,
                "no fault explains %s after %s",
                message,
                describe(received));
    }

    private List<Interruption> crashesAround(Call call) {
        return around(call).filter(each -> each.kind() != Kind.STOP).toList();
    }

    /** The interruptions of its process that can have found the call in flight, or not yet recorded. */
    private Stream<Interruption> around(Call call) {
        long at = Gateway.time(call);
        return ledger.interruptions.stream()
                .filter(each -> each.process().equals(Gateway.caller(call))
                        && at >= each.from() - UNRECORDED_MILLIS
                        && at <= each.until() + TRANSIT_MILLIS);
    }

    private static Object describe(List<Call> calls) {
        // Made only if a rule is broken.
        return new Object() {
            @Override
            public String toString() {
                return calls.stream()
                        .map(call -> call.answer() + " to " + Gateway.caller(call) + " at " + call.at())
                        .toList()
                        .toString();
            }
        };
    }
}
