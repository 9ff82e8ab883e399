package dev.docket.queue;

/** A ticket under a lease. The token fences every later write, and the holder says who or what took it. */
public record Claim(Ticket ticket, String token, String holder, long claimedAt, long heldUntil) {
    public String id() {
        return ticket.id();
    }
}
