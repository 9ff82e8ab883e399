package dev.docket.queue;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** A row of the table: what is left of a bundle that somebody has claimed. */
record Lease(Bundle bundle, String token, String holder, long claimedAt, long heldUntil) {
    static final String COLUMNS = Bundle.COLUMNS + ", token, holder, claimed_at, held_until";

    static Lease read(ResultSet row) throws SQLException {
        return new Lease(Bundle.read(row), row.getString(5), row.getString(6), row.getLong(7), row.getLong(8));
    }

    static List<Claim> claims(List<Lease> leases) {
        return leases.stream()
                .flatMap(lease -> lease.bundle
                        .tickets()
                        .map(ticket -> new Claim(ticket, lease.token, lease.holder, lease.claimedAt, lease.heldUntil)))
                .toList();
    }
}
