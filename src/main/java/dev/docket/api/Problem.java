package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A refusal that the caller can act on. It becomes an RFC 9457 answer. */
public class Problem extends RuntimeException {
    public static final String MEDIA_TYPE = "application/problem+json";

    @RegisterForReflection
    public record FieldError(String field, String message) {}

    @RegisterForReflection
    @Schema(name = "Problem", description = "An error, as RFC 9457 has it. Programs should go by `code`.")
    public record Body(
            @Schema(examples = "Bad Request") String title,
            @Schema(examples = "400") int status,
            @Schema(examples = "invalid_request") String code,
            @Schema(examples = "to is required") String detail,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FieldError> errors) {}

    private final transient Body body;
    private long retryAfterSeconds;

    public Problem(int status, String code, String detail) {
        this(status, code, detail, List.of());
    }

    private Problem(int status, String code, String detail, List<FieldError> errors) {
        super(detail, null, false, false);
        retryAfterSeconds = status == 503 ? 1 : 0;
        body = new Body(HttpResponseStatus.valueOf(status).reasonPhrase(), status, code, detail, errors);
    }

    public static Problem invalid(String field, String message) {
        return invalid(List.of(new FieldError(field, message)));
    }

    static Problem invalid(List<FieldError> errors) {
        FieldError first = errors.getFirst();
        String more = errors.size() > 1 ? ", and there is more under errors" : "";
        return new Problem(400, "invalid_request", first.field() + " " + first.message() + more, errors);
    }

    public static Problem notFound(String thing) {
        return new Problem(404, "not_found", "There is no such " + thing + ".");
    }

    public static Problem forbidden() {
        return new Problem(403, "forbidden", "This key may not make this call.");
    }

    public static Problem conflict(String code, String detail) {
        return new Problem(409, code, detail);
    }

    public static Problem tooMany(String code, String detail, long waitMillis) {
        Problem problem = new Problem(429, code, detail);
        problem.retryAfterSeconds = Math.max(1, (waitMillis + 999) / 1000);
        return problem;
    }

    Optional<String> retryAfter() {
        return retryAfterSeconds == 0 ? Optional.empty() : Optional.of(Long.toString(retryAfterSeconds));
    }

    public Body body() {
        return body;
    }

    /** Answers from outside a resource method. */
    public void send(RoutingContext context) {
        retryAfter().ifPresent(seconds -> context.response().putHeader("Retry-After", seconds));
        context.response()
                .setStatusCode(body.status())
                .putHeader("Content-Type", MEDIA_TYPE)
                .end(Json.write(body));
    }
}
