package dev.docket.message;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.docket.provider.Templated;
import dev.docket.sms.Encoding;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@RegisterForReflection
@Schema(name = "Message")
public record MessageView(
        @Schema(examples = "3a1vq8k20000f3k9d2m7c1ab") String id,
        MessageStatus status,

        @Schema(description = "Why the last attempt failed, or why the message ended unsent") @Nullable
        String reason,

        @Schema(examples = "+447700900123") String to,
        @Nullable String from,
        @Schema(examples = "Your table is ready") @Nullable String text,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String template,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, String> params,
        Kind kind,

        @Schema(description = "Null, like the text and the segments, if there is only a template") @Nullable
        Encoding encoding,

        @Schema(examples = "1") @Nullable Integer segments,
        Instant sendAt,
        Duration ttl,
        Instant expiresAt,

        @Schema(description = "The provider that the message asked for") @Nullable
        String provider,

        @Nullable String reference,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String campaign,
        Instant createdAt,
        Instant updatedAt,
        @Schema(description = "The last 100, oldest first") List<Attempt> attempts) {

    @RegisterForReflection
    @Schema(name = "MessageBatch")
    public record Batch(List<MessageView> items) {}

    static MessageView of(Message message, boolean leased, List<Attempt> attempts) {
        Progress progress = message.progress;
        Encoding encoding = message.body.isEmpty() ? null : Encoding.of(message.body);
        Templated template = message.templated();
        return new MessageView(
                message.id,
                progress.status().shown(leased),
                progress.reason(),
                message.recipient,
                message.sender,
                encoding == null ? null : message.body,
                message.template,
                template == null ? null : template.params(),
                message.kind,
                encoding,
                encoding == null ? null : encoding.split(message.body).size(),
                Instant.ofEpochMilli(progress.sendAt()),
                Duration.ofMillis(message.ttl),
                Instant.ofEpochMilli(progress.expiresAt()),
                message.provider,
                message.reference,
                message.campaign,
                Instant.ofEpochMilli(message.createdAt),
                Instant.ofEpochMilli(message.updatedAt),
                attempts);
    }
}
