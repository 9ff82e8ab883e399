package dev.docket.console;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.api.Json;
import dev.docket.api.Page;
import dev.docket.api.Problem;
import dev.docket.order.PoolResource;
import dev.docket.order.Scope;
import dev.docket.order.StockResource;
import dev.docket.order.StockSettings;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.quarkus.security.Authenticated;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.UriInfo;
import org.jboss.resteasy.reactive.RestPath;

/** A merchant's stock, or with * for a slug the pool that all of them sell from. */
@Path(Routes.HOME + "/stock/{slug}")
@Screen
@Authenticated
@Produces(Answers.HTML)
public class StockPages {
    @CheckedTemplate(basePath = "merchants")
    static class Templates {
        static native TemplateInstance stock(String slug, Page<StockSettings> page);
    }

    private final StockResource own;
    private final PoolResource pool;

    @Inject
    StockPages(StockResource own, PoolResource pool) {
        this.own = own;
        this.pool = pool;
    }

    @GET
    public TemplateInstance list(@RestPath String slug, UriInfo uri) {
        Query query = Query.of(uri);
        return Templates.stock(slug, isPool(slug) ? pool.listPool(query) : own.listStock(slug, query));
    }

    /** Changes only what the form has filled in, since the count on a page is out of date with the next order. */
    @POST
    public void set(@RestPath String slug, MultivaluedMap<String, String> posted) {
        Form form = new Form(posted);
        String sku = form.required("sku");
        StockSettings given = new StockSettings(
                null,
                form.whole("available"),
                form.whole("perCustomer"),
                form.text("soldOut") == null ? null : form.isOn("soldOut"));
        ObjectNode patch = Json.mapper().<ObjectNode>valueToTree(given).removeNulls();
        try {
            var _ = isPool(slug) ? pool.patchPool(sku, patch) : own.patchStock(slug, sku, patch);
        } catch (Problem refusal) {
            if (refusal.body().status() != 404) {
                throw refusal;
            }
            var _ = isPool(slug) ? pool.putPool(sku, given) : own.putStock(slug, sku, given);
        }
    }

    @POST
    @Path("remove")
    public void remove(@RestPath String slug, MultivaluedMap<String, String> posted) {
        String sku = new Form(posted).required("sku");
        if (isPool(slug)) {
            pool.deletePool(sku);
        } else {
            own.deleteStock(slug, sku);
        }
    }

    private static boolean isPool(String slug) {
        return slug.equals(Scope.ALL.key());
    }
}
