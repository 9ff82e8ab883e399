package dev.docket.order;

import dev.docket.api.Fields;
import dev.docket.api.Listing;
import dev.docket.api.Page;
import dev.docket.sms.Phones;
import dev.docket.store.Database;
import dev.docket.store.Ids;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Blocks and unblocks numbers, however they are typed. */
@Singleton
public class Blocklist {
    private final Database database;
    private final Phones phones;
    private final Ids ids;

    @Inject
    Blocklist(Database database, Phones phones, Ids ids) {
        this.database = database;
        this.phones = phones;
        this.ids = ids;
    }

    public BlockedNumber.View block(Scope scope, String typed) {
        String phone = normalize(typed);
        return database.write(tx -> BlockedNumber.<BlockedNumber>find("scope = ?1 and phone = ?2", scope.key(), phone)
                .firstResultOptional()
                .orElseGet(() -> {
                    BlockedNumber number = new BlockedNumber(ids.next(), scope, phone, tx.now());
                    number.persist();
                    return number;
                })
                .view());
    }

    public void unblock(Scope scope, String typed) {
        String phone = normalize(typed);
        database.run(tx -> tx.update("delete from blocked_number where scope = ? and phone = ?", scope.key(), phone));
    }

    public Page<BlockedNumber.View> list(Scope scope, Listing listing) {
        listing.where("e.scope =", scope.key());
        listing.along("blocked_number_by_age");
        return listing.fetch("from BlockedNumber e", BlockedNumber.class, number -> number.id)
                .map(numbers -> numbers.stream().map(BlockedNumber::view).toList());
    }

    private String normalize(String typed) {
        return Fields.parsedAlone("phone", typed, phones::normalize);
    }
}
