package dev.docket.queue;

/**
 * A piece of work's place in a lane. Lanes are served by due time. A lane's name is its topic, a slash, and whatever
 * that topic's owner likes, without spaces.
 */
public record Ticket(String lane, long dueAt, String id, long expiresAt) {
    public static final long NEVER = Long.MAX_VALUE;

    public String topic() {
        return topicOf(lane);
    }

    public static String topicOf(String lane) {
        return lane.substring(0, lane.indexOf('/'));
    }
}
