package dev.docket.message;

import dev.docket.api.Bulky;
import dev.docket.provider.Templated;
import dev.docket.queue.Ticket;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An SMS job. Its {@link Progress} is written by {@link MessageLedger} alone, many messages at a time. */
@Entity
@Table(name = "message")
public class Message extends PanacheEntityBase implements Bulky {
    @Id
    public String id;

    public String recipient;
    public @Nullable String sender;
    /** Empty if there is only a template. */
    public String body;

    public @Nullable String template;
    public @Nullable String params;
    /** The {@link Route#key} that names its lane. */
    public String route;

    public boolean confirmsOptOut;

    /** See {@link SecretCodes}. */
    @Nullable
    String codeSeed;

    public @Nullable String campaign;

    /** A stored {@link dev.docket.sms.Window}, outside which no attempt begins. */
    @Nullable
    String sendingWindow;

    @Enumerated(EnumType.STRING)
    public Kind kind;

    public @Nullable String provider;
    public @Nullable String reference;
    public long createdAt;
    public long ttl;

    @Embedded
    public Progress progress;

    public long updatedAt;

    protected Message() {}

    Message(String id, Draft draft, Route route, long now) {
        this.id = id;
        recipient = draft.to();
        sender = draft.from();
        body = draft.text();
        Templated templated = draft.template();
        template = templated == null ? null : templated.name();
        params = templated == null ? null : templated.paramsAsJson();
        this.route = route.key();
        confirmsOptOut = draft.confirmsOptOut();
        codeSeed = draft.codeSeed();
        campaign = draft.campaign();
        sendingWindow = draft.sendingWindow();
        kind = draft.kind();
        provider = draft.provider();
        reference = draft.reference();
        createdAt = now;
        updatedAt = now;
        ttl = draft.ttl().toMillis();
        progress = Progress.begin(now, draft.sendAt(), ttl);
    }

    @Override
    public int characters() {
        return body.length() + (params == null ? 0 : params.length());
    }

    Ticket ticket(Progress state) {
        String boundTo = state.partsSent() > 0 ? state.failedAt() : provider;
        String lane = boundTo == null ? Route.lane(kind, route, state.failedAt()) : kind.lane(boundTo);
        return new Ticket(lane, state.dueAt(), id, state.expiresAt());
    }

    /** The tickets must have been read before this was. */
    boolean isAmong(Set<Ticket> claimed) {
        return !claimed.isEmpty() && claimed.contains(ticket(progress));
    }

    @Nullable
    Templated templated() {
        return Templated.read(template, params);
    }
}
