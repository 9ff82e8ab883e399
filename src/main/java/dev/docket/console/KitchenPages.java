package dev.docket.console;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.api.Digest;
import dev.docket.api.Json;
import dev.docket.api.Listing;
import dev.docket.api.Page;
import dev.docket.order.MerchantResource;
import dev.docket.order.MerchantSettings;
import dev.docket.order.Merchants;
import dev.docket.order.OrderResource;
import dev.docket.order.OrderStatus;
import dev.docket.order.Orders;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.quarkus.security.Authenticated;
import io.smallrye.common.annotation.Blocking;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The screen on a merchant's tablet. */
@Path(Routes.HOME + "/kitchen")
@Screen
@Authenticated
@Produces(Answers.HTML)
public class KitchenPages {
    // Also how late a screen is when a signal is lost, and how soon it can tell that it is cut off.
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    // A shop that never says "ready" must not have last week's orders on its screen.
    private static final Duration SHOWN_AFTER_DUE = Duration.ofHours(12);
    private static final int READY_SHOWN = 12;

    @CheckedTemplate(basePath = "kitchen")
    static class Templates {
        static native TemplateInstance choice(Page<MerchantSettings> page);

        static native TemplateInstance screen(MerchantSettings merchant);

        static native TemplateInstance board(Board board);
    }

    private final MerchantResource merchantCalls;
    private final OrderResource orderCalls;
    private final Merchants merchants;
    private final Orders orders;
    private final KitchenSignals signals;
    private final Viewer viewer;
    private final Clock clock;

    @Inject
    KitchenPages(
            MerchantResource merchantCalls,
            OrderResource orderCalls,
            Merchants merchants,
            Orders orders,
            KitchenSignals signals,
            Viewer viewer,
            Clock clock) {
        this.merchantCalls = merchantCalls;
        this.orderCalls = orderCalls;
        this.merchants = merchants;
        this.orders = orders;
        this.signals = signals;
        this.viewer = viewer;
        this.clock = clock;
    }

    @GET
    public Response choose(@RestQuery @Nullable String after) {
        viewer.require(Right.DECIDE_ORDERS);
        String own = viewer.merchant();
        if (own != null) {
            return Answers.redirect(Routes.HOME + "/kitchen/" + own);
        }
        Page<MerchantSettings> page = merchants.list(requireNonNullElse(after, ""), MerchantPages.SHOWN);
        return after == null && page.items().size() == 1
                ? Answers.redirect(
                        Routes.HOME + "/kitchen/" + page.items().getFirst().slug())
                : Response.ok(Templates.choice(page)).build();
    }

    @GET
    @Path("{slug}")
    public TemplateInstance screen(@RestPath String slug) {
        return Templates.screen(merchantCalls.getMerchant(slug));
    }

    /** Gives the board unless the screen has it already. Then it answers 204 once it is worth asking again. */
    @GET
    @Path("{slug}/board")
    @Blocking
    public CompletionStage<Response> board(@RestPath String slug, @RestQuery @Nullable String seen) {
        // Before the board is read, so that no change falls between the two.
        CompletionStage<Boolean> change = signals.next(slug, PATIENCE);

        String html = Templates.board(read(slug)).render();
        String version = Digest.of(html);
        return version.equals(seen)
                ? change.thenApply(changed -> Response.noContent().build())
                : CompletableFuture.completedFuture(Response.ok(html)
                        .header("Board-Version", version)
                        // A tablet's own clock may be wrong by more than an order's time to decide.
                        .header("Board-Time", clock.millis())
                        .build());
    }

    private Board read(String slug) {
        MerchantSettings merchant = merchantCalls.getMerchant(slug);
        Instant now = clock.instant();
        Instant pausedUntil = merchant.pausedUntil();
        return new Board(
                merchant,
                merchants.takesOrders(slug, now.toEpochMilli()),
                pausedUntil != null && pausedUntil.isAfter(now) ? pausedUntil : null,
                orders.undecided(viewer.actor(), slug, Board.MOST).stream()
                        .map(Ticket::new)
                        .toList(),
                latest(slug, OrderStatus.ACCEPTED, Board.MOST, now),
                latest(slug, OrderStatus.READY, READY_SHOWN, now));
    }

    private List<Ticket> latest(String slug, OrderStatus status, int most, Instant now) {
        return orderCalls.listOrders(slug, status.label(), null, new Query().with(Listing.LIMIT, most)).items().stream()
                // One that changed since this request first read it still has its old state. Its signal brings the next
                // board.
                .filter(order -> order.status() == status)
                .map(Ticket::new)
                .filter(ticket -> requireNonNullElse(ticket.deadline(), ticket.changedAt())
                        .plus(SHOWN_AFTER_DUE)
                        .isAfter(now))
                .sorted(Comparator.comparing(ticket -> ticket.order().id()))
                .toList();
    }

    /** Opens the shop, closes it, or pauses it for some minutes. */
    @POST
    @Path("{slug}/state")
    public void setState(@RestPath String slug, MultivaluedMap<String, String> posted) {
        Form form = new Form(posted);
        Duration pause = form.minutes("pause");
        ObjectNode patch = Json.mapper()
                .createObjectNode()
                .put("open", form.isOn("open"))
                .put(
                        "pausedUntil",
                        pause == null ? null : clock.instant().plus(pause).toString());
        merchantCalls.patchMerchant(slug, patch);
        signals.changed(slug);
    }
}
