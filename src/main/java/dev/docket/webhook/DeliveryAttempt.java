package dev.docket.webhook;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.docket.api.Json;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@RegisterForReflection
public record DeliveryAttempt(
        Instant at,

        @Schema(description = "The HTTP status, if there was an answer", examples = "200") @Nullable
        Integer status,

        @Schema(description = "Why there was no answer") @Nullable
        String error) {
    private static final int KEPT = 20;
    /** With room for one attempt: rows that grow make the database split their pages. */
    static final String NONE = "[]" + " ".repeat(64);

    static List<DeliveryAttempt> read(String stored) {
        return stored.equals(NONE) ? List.of() : Json.readStored(stored, new TypeReference<List<DeliveryAttempt>>() {});
    }

    String appendedTo(String stored) {
        List<DeliveryAttempt> all = new ArrayList<>(read(stored));
        all.add(this);
        return Json.write(List.copyOf(all.subList(Math.max(0, all.size() - KEPT), all.size())));
    }
}
