package dev.docket.message;

import dev.docket.access.Role;
import dev.docket.api.Fields;
import dev.docket.api.Listing;
import dev.docket.api.Page;
import dev.docket.sms.Phones;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.UriInfo;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/inbound")
@Tag(name = "Messages")
public class InboundResource {
    private final Phones phones;

    @Inject
    InboundResource(Phones phones) {
        this.phones = phones;
    }

    @GET
    @RolesAllowed(Role.ADMIN)
    @Operation(summary = "List replies, newest first")
    @Parameter(ref = Listing.LIMIT)
    @Parameter(ref = Listing.AFTER)
    public Page<Inbound.View> listInbound(@RestQuery @Nullable String from, UriInfo uri) {
        Fields fields = new Fields();
        Listing listing = new Listing(fields, uri, "from");
        listing.where("e.sender =", fields.phoneFilter("from", from, phones::normalize));
        if (from != null) {
            listing.along("inbound_by_sender");
        }
        fields.refuseIfFaulty();
        return listing.fetch("select e from Inbound e", Inbound.class, reply -> reply.id)
                .map(replies -> replies.stream().map(Inbound::view).toList());
    }
}
