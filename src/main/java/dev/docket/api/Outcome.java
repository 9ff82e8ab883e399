package dev.docket.api;

import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;

/** How one request of a group ended: with what it created, or refused without harm to its neighbours. */
public sealed interface Outcome {
    record Created(Object answer) implements Outcome {}

    record Refused(Problem problem) implements Outcome {}

    /** The first answer to an idempotency key, as it was stored. */
    record Stored(String json) implements Outcome {}

    default Response toResponse() {
        return toResponse(Response.Status.ACCEPTED);
    }

    default Response toResponse(Response.Status status) {
        Object entity = switch (this) {
            case Created(Object answer) -> answer;
            case Stored(String json) -> json;
            case Refused(Problem problem) -> throw problem;
        };
        return Response.status(status)
                .entity(entity)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .build();
    }
}
