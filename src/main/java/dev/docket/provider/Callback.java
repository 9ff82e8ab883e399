package dev.docket.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.api.Problem;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A provider's HTTP request to Docket.
 *
 * @param url as the provider called it: the public address, whatever a proxy has made of it since
 * @param headers gives a header's value, or an empty string
 */
public record Callback(String url, UnaryOperator<String> headers, String body) {
    private static final int MOST_FIELDS = 1024;

    public record Acknowledgement(String mediaType, String body) {}

    public static Problem forged() {
        return new Problem(403, "forbidden", "The callback's signature or token is wrong.");
    }

    public Map<String, List<String>> query() {
        int mark = url.indexOf('?');
        return decode(mark < 0 ? "" : url.substring(mark + 1));
    }

    public Map<String, List<String>> form() {
        return decode(isJson() ? "" : body);
    }

    /** One object of the query's and the form's fields, or the objects of a JSON body with the query's fields added. */
    public List<JsonNode> records() {
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        query().forEach((name, values) -> fields.put(name, values.getFirst()));
        form().forEach((name, values) -> fields.put(name, values.getFirst()));
        if (!isJson()) {
            return List.of(fields);
        }
        JsonNode json = Wording.json(body);
        List<JsonNode> records = new ArrayList<>();
        for (JsonNode record : json.isArray() ? json : List.of(json)) {
            if (!(record instanceof ObjectNode object)) {
                throw Problem.invalid("body", "must be a JSON object, or an array of objects");
            }
            records.add(fields.deepCopy().setAll(object));
        }
        return List.copyOf(records);
    }

    /** A field by its name or by a JSON pointer; empty if it is absent. */
    public static String field(JsonNode record, String name) {
        return (name.startsWith("/") ? record.at(name) : record.path(name)).asText("");
    }

    public static String required(JsonNode record, String name) {
        String value = field(record, name);
        if (value.isEmpty()) {
            throw Problem.invalid(name, "is required");
        }
        return value;
    }

    public boolean isJson() {
        String start = body.stripLeading();
        return start.startsWith("{") || start.startsWith("[");
    }

    private static Map<String, List<String>> decode(String encoded) {
        try {
            return new QueryStringDecoder(encoded, UTF_8, false, MOST_FIELDS, true).parameters();
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("body", "or the query is not URL-encoded");
        }
    }
}
