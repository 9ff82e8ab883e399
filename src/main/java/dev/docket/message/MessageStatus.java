package dev.docket.message;

import dev.docket.api.Labelled;

public enum MessageStatus implements Labelled {
    SCHEDULED,
    QUEUED,
    /** Never stored: a queued message is sending while it has a lease, which saves a write for every message. */
    SENDING,
    SENT,
    DELIVERED,
    UNDELIVERED,
    FAILED,
    EXPIRED,
    CANCELLED,
    SUPPRESSED,
    UNCONFIRMED;

    private final String counter = "messages." + label();

    public String counter() {
        return counter;
    }

    /** What users see of this stored status. The lease must have been read before it was. */
    public MessageStatus shown(boolean leased) {
        return leased && this == QUEUED ? SENDING : this;
    }

    public boolean canBeRetried() {
        return this == FAILED || this == EXPIRED || this == UNCONFIRMED;
    }

    public boolean isWaiting() {
        return this == SCHEDULED || this == QUEUED;
    }
}
