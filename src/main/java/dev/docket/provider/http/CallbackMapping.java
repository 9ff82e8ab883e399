package dev.docket.provider.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.Problem;
import dev.docket.provider.Callback;
import dev.docket.provider.ProviderSettings;
import dev.docket.provider.Report;
import dev.docket.provider.Report.Fate;
import java.util.Optional;
import java.util.Set;

/** Which fields of a gateway's callback hold a receipt or a reply. */
final class CallbackMapping {
    private final Optional<String> receiptId;
    private final Optional<String> messageId;
    private final String status;
    private final Set<String> delivered;
    private final Set<String> undelivered;
    private final String replyId;
    private final String replyFrom;
    private final String replyTo;
    private final String replyText;

    /** Where answers give no id of the gateway's, the id in a receipt can only be Docket's. */
    CallbackMapping(ProviderSettings settings, boolean gatewayGivesIds) {
        Optional<String> id = settings.line("RECEIPT_ID");
        messageId = settings.line("RECEIPT_REFERENCE").or(() -> gatewayGivesIds ? Optional.empty() : id);
        receiptId = id.or(() -> messageId);
        status = settings.line("RECEIPT_STATUS").orElse("status");
        delivered = AnswerRules.values(settings.line("RECEIPT_DELIVERED").orElse("delivered,delivrd"));
        undelivered = AnswerRules.values(
                settings.line("RECEIPT_UNDELIVERED").orElse("undelivered,undeliv,failed,expired,rejected,rejectd"));
        replyId = settings.line("REPLY_ID").orElse("id");
        replyFrom = settings.line("REPLY_FROM").orElse("from");
        replyTo = settings.line("REPLY_TO").orElse("to");
        replyText = settings.line("REPLY_TEXT").orElse("text");
    }

    boolean namesTheMessage() {
        return messageId.isPresent();
    }

    Report read(JsonNode record) {
        String state = Callback.field(record, status);
        if (state.isEmpty() || state.equalsIgnoreCase("received")) {
            if (state.isEmpty() && Callback.field(record, replyFrom).isEmpty()) {
                throw Problem.invalid(replyFrom, "is required in a reply, as " + status + " is in a receipt");
            }
            return new Report.Reply(
                    Callback.field(record, replyId),
                    Callback.required(record, replyFrom),
                    Callback.field(record, replyTo),
                    Callback.required(record, replyText),
                    null,
                    false);
        }
        String idField = receiptId.orElseThrow(
                () -> Problem.invalid(status, "makes this a receipt, but the provider has no RECEIPT_ID setting"));
        return new Report.Receipt(
                Callback.required(record, idField),
                messageId.map(field -> Callback.field(record, field)).orElse(null),
                delivered.contains(state)
                        ? Fate.DELIVERED
                        : undelivered.contains(state) ? Fate.UNDELIVERED : Fate.PENDING,
                state,
                false);
    }
}
