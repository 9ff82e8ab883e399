package dev.docket.message;

import static java.util.Objects.requireNonNullElse;

import dev.docket.access.Role;
import dev.docket.api.Fields;
import dev.docket.api.Listing;
import dev.docket.api.Page;
import dev.docket.api.Problem;
import dev.docket.sms.Phones;
import dev.docket.store.Database;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.UriInfo;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/v1/opt-outs")
@RolesAllowed({Role.ADMIN, Role.MARKETER})
@Tag(name = "Opt-outs")
public class OptOutResource {
    private final Database database;
    private final OptOuts optOuts;
    private final Phones phones;

    @Inject
    OptOutResource(Database database, OptOuts optOuts, Phones phones) {
        this.database = database;
        this.optOuts = optOuts;
        this.phones = phones;
    }

    @GET
    @Operation(summary = "List the numbers that have opted out, newest first")
    @Parameter(ref = Listing.LIMIT)
    @Parameter(ref = Listing.AFTER)
    public Page<OptOut.View> listOptOuts(UriInfo uri) {
        Fields fields = new Fields();
        Listing listing = new Listing(fields, uri);
        fields.refuseIfFaulty();
        return listing.fetch("select e from OptOut e", OptOut.class, entry -> entry.id)
                .map(entries -> entries.stream().map(OptOut::view).toList());
    }

    @GET
    @Path("{phone}")
    @Operation(summary = "Read a number's opt-out")
    public OptOut.View getOptOut(@RestPath String phone) {
        return OptOut.<OptOut>find("phone", normalize(phone))
                .firstResultOptional()
                .orElseThrow(() -> Problem.notFound("opt-out"))
                .view();
    }

    @PUT
    @Path("{phone}")
    @Operation(summary = "Stop messages to a number, those that already wait included")
    public OptOut.View putOptOut(@RestPath String phone, OptOut.@Nullable Request body) {
        String number = normalize(phone);
        OptOut.Scope scope = requireNonNullElse(body == null ? null : body.scope(), OptOut.Scope.ALL);
        return database.write(tx -> {
            optOuts.add(tx, number, scope, OptOut.Source.API);
            return getOptOut(number);
        });
    }

    @DELETE
    @Path("{phone}")
    @Operation(summary = "Let a number get messages again")
    public void deleteOptOut(@RestPath String phone) {
        String number = normalize(phone);
        database.run(tx -> optOuts.remove(tx, number));
    }

    private String normalize(String phone) {
        return Fields.parsedAlone("phone", phone, phones::normalize);
    }
}
