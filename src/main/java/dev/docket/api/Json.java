package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.function.Function;

/** The JSON rules: nothing is guessed or converted, because a misread field could send a message at the wrong time. */
public final class Json {
    public static final String MERGE_PATCH = "application/merge-patch+json";

    static final int LARGEST_BODY = 10 << 20;
    private static final int DEEPEST = 16;
    private static final int MOST_TOKENS = 100_000;
    // The parser holds a string several times over before any field's own limit sees it.
    private static final int LONGEST_STRING = 1_000_000;
    private static final ObjectMapper MAPPER = strict();
    private static final ObjectMapper CANONICAL = strict().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    @Produces
    @Singleton
    public static ObjectMapper mapper() {
        return MAPPER;
    }

    private static ObjectMapper strict() {
        ObjectMapper mapper = new ObjectMapper()
                .registerModule(new JavaTimeModule())
                .registerModule(new SimpleModule()
                        .addSerializer(Instant.class, new InstantWriter())
                        .addDeserializer(
                                Instant.class,
                                new FromText<>(
                                        Instant.class,
                                        text -> OffsetDateTime.parse(text).toInstant()))
                        .addDeserializer(Duration.class, new FromText<>(Duration.class, Duration::parse)))
                .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .enable(
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(
                        SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                        SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL));
        for (CoercionInputShape shape : CoercionInputShape.values()) {
            mapper.coercionConfigDefaults().setCoercion(shape, CoercionAction.Fail);
        }
        mapper.coercionConfigFor(Double.class).setCoercion(CoercionInputShape.Integer, CoercionAction.TryConvert);
        mapper.getFactory()
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(DEEPEST)
                        .maxDocumentLength(LARGEST_BODY)
                        .maxTokenCount(MOST_TOKENS)
                        .maxStringLength(LONGEST_STRING)
                        .build());
        return mapper;
    }

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A request with its type, in one spelling, and without the absent fields that a later version may add to. */
    static String canonical(Object request) {
        try {
            return request.getClass().getName() + CANONICAL.writeValueAsString(request);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads what Docket itself has stored. A later version may have added fields. */
    public static <T> T readStored(String json, TypeReference<T> type) {
        try {
            return MAPPER.readerFor(type)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(json);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("A stored value is not valid JSON", e);
        }
    }

    /** The value with a JSON merge patch applied: a null in the patch clears its field. */
    public static <T> T patched(T value, JsonNode patch, Class<T> type) {
        try {
            JsonNode tree = MAPPER.valueToTree(value);
            JsonNode merged = MAPPER.readerForUpdating(tree).readValue(patch);
            return MAPPER.treeToValue(merged, type);
        } catch (IOException e) {
            throw JsonFaults.explain(e);
        }
    }

    private static final class FromText<T> extends JsonDeserializer<T> {
        private final Class<T> type;
        private final Function<String, T> parse;

        FromText(Class<T> type, Function<String, T> parse) {
            this.type = type;
            this.parse = parse;
        }

        @Override
        public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            try {
                return parse.apply(parser.hasToken(JsonToken.VALUE_STRING) ? parser.getText() : "");
            } catch (DateTimeParseException e) {
                return context.reportInputMismatch(type, "not a %s", type.getSimpleName());
            }
        }
    }
}
