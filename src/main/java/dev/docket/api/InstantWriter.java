package dev.docket.api;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Remembers the latest instants' texts. All that one commit stores shares a few, and each is slow to format. */
final class InstantWriter extends JsonSerializer<Instant> {
    private static final int SLOTS = 61;

    private record Written(Instant instant, String text) {}

    private final AtomicReferenceArray<@Nullable Written> latest = new AtomicReferenceArray<>(SLOTS);

    @Override
    public void serialize(Instant instant, JsonGenerator out, SerializerProvider provider) throws IOException {
        int slot = Math.floorMod(instant.hashCode(), SLOTS);
        Written written = latest.get(slot);
        if (written == null || !written.instant().equals(instant)) {
            written = new Written(instant, instant.toString());
            latest.set(slot, written);
        }
        out.writeString(written.text());
    }
}
