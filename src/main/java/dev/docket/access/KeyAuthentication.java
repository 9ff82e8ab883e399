package dev.docket.access;

import dev.docket.access.KeyCheck.Refused;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes the key from {@code Authorization: Bearer}. */
@Singleton
public class KeyAuthentication implements HttpAuthenticationMechanism {
    private static final String SCHEME = "Bearer ";
    private static final String REFUSAL = "docket.key-refusal";

    private static final BiConsumer<RoutingContext, Throwable> FAIL = RoutingContext::fail;

    private final Instance<KeyCheck> checks;
    private volatile @Nullable KeyCheck check;

    // Quarkus makes this bean early in the start, before the settings have been checked.
    @Inject
    KeyAuthentication(Instance<KeyCheck> checks) {
        this.checks = checks;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext context, IdentityProviderManager providers) {
        String header = context.request().getHeader("Authorization");
        // A provider's callback can carry a token of its own, which is no attempt to sign in.
        if (header == null
                || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                || context.request().path().startsWith("/v1/callbacks/")) {
            return Uni.createFrom().nullItem();
        }
        CompletableFuture<KeyCheck.Verdict> verdict =
                check().check(header.substring(SCHEME.length()).strip(), context.request());
        if (verdict.isDone()) {
            return Uni.createFrom().item(identity(verdict.join(), context));
        }
        // The call goes on in its own context, not on the thread that asked the database.
        Future<KeyCheck.Verdict> later =
                Future.fromCompletionStage(verdict, context.vertx().getOrCreateContext());
        return Uni.createFrom()
                .emitter(emitter -> later.onSuccess(given -> emitter.complete(identity(given, context))));
    }

    private static @Nullable SecurityIdentity identity(KeyCheck.Verdict verdict, RoutingContext context) {
        if (verdict instanceof KeyCheck.Admitted admitted) {
            // While its default handler is in place, Quarkus REST builds its whole table of paths anew for every call.
            context.put(QuarkusHttpUser.AUTH_FAILURE_HANDLER, FAIL);
            return admitted.identity();
        }
        context.put(REFUSAL, verdict);
        return null;
    }

    private KeyCheck check() {
        KeyCheck found = check;
        if (found == null) {
            found = checks.get();
            check = found;
        }
        return found;
    }

    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext context) {
        return Uni.createFrom().item(new ChallengeData(401, "WWW-Authenticate", "Bearer"));
    }

    @Override
    public Uni<Boolean> sendChallenge(RoutingContext context) {
        context.request().resume();
        Refused refusal = context.get(REFUSAL, Refused.WRONG);
        switch (refusal) {
            case WRONG -> context.response().putHeader("WWW-Authenticate", "Bearer");
            case TOO_MANY -> context.response().putHeader("Retry-After", String.valueOf(Guesses.WINDOW.toSeconds()));
            case UNCHECKED -> context.response().putHeader("Retry-After", "1");
        }
        refusal.problem().send(context);
        return Uni.createFrom().item(true);
    }
}
