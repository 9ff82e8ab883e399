package dev.docket.webhook;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.SocketAddress;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLException;

/**
 * Opens one webhook's requests. It resolves the name itself and connects to the very address that it has judged, so a
 * name that changes its answer gains nothing. It lives on one event loop.
 */
final class Connector {
    // Under the 5 s after which common servers hang up.
    private static final int KEEP_ALIVE_SECONDS = 4;
    // Short enough to leave time for a name's next address.
    private static final int CONNECT_MILLIS = 5000;

    private final Context context;
    private final Executor resolver;
    private final boolean allowPrivate;
    private final HttpClient client;
    private final Map<String, Future<List<InetAddress>>> resolving = new HashMap<>();

    Connector(Context context, Executor resolver, WebhookSettings settings) {
        this.context = context;
        this.resolver = resolver;
        allowPrivate = settings.allowPrivate;
        HttpClientOptions options =
                new HttpClientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS).setConnectTimeout(CONNECT_MILLIS);
        settings.trustedCertificates.ifPresent(
                pem -> options.setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(pem))));
        client = context.owner()
                .httpClientBuilder()
                .with(options)
                .with(new PoolOptions().setHttp1MaxSize(settings.concurrency))
                // Each call reports its own failure; without a handler, Vert.x would log it again as an error.
                .withConnectHandler(connection -> connection.exceptionHandler(failure -> {}))
                .build();
    }

    Future<HttpClientRequest> open(Target target) {
        return resolve(target.host()).compose(addresses -> {
            List<InetAddress> allowed = addresses.stream()
                    .filter(address -> allowPrivate || Addresses.isPublic(address.getAddress()))
                    .toList();
            return allowed.isEmpty() ? Future.failedFuture("the host " + Target.PRIVATE) : connect(target, allowed);
        });
    }

    // Calls share a look-up, so a name server that hangs holds one thread.
    private Future<List<InetAddress>> resolve(String host) {
        Future<List<InetAddress>> lookup = resolving.get(host);
        if (lookup == null) {
            lookup = Future.fromCompletionStage(CompletableFuture.supplyAsync(() -> lookUp(host), resolver), context);
            resolving.put(host, lookup);
            lookup.onComplete(done -> resolving.remove(host));
        }
        return lookup;
    }

    private static List<InetAddress> lookUp(String host) {
        try {
            return List.of(InetAddress.getAllByName(host));
        } catch (UnknownHostException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Future<HttpClientRequest> connect(Target target, List<InetAddress> addresses) {
        Future<HttpClientRequest> request = client.request(new RequestOptions()
                .setServer(SocketAddress.inetSocketAddress(
                        target.port(), addresses.getFirst().getHostAddress()))
                .setMethod(HttpMethod.POST)
                .setSsl(target.tls())
                .setHost(target.host())
                .setPort(target.port())
                .setURI(target.path())
                .setFollowRedirects(false));
        return addresses.size() == 1
                ? request
                : request.recover(failure -> failure instanceof SSLException
                        ? Future.failedFuture(failure)
                        : connect(target, addresses.subList(1, addresses.size())));
    }

    void close() {
        client.close();
    }
}
