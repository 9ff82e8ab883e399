package dev.docket.sms;

import dev.docket.config.Parsers;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The hours of the day in which a recipient may be sent to. A number can belong to several time zones, and then the
 * hours must hold in all of them.
 *
 * @param until before {@code from} if the window goes past midnight
 */
public record Window(LocalTime from, LocalTime until, List<ZoneId> zones) {
    public static final long NEVER = Long.MAX_VALUE;

    private static final Pattern HOURS =
            Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d) *\\p{Pd} *([01]?\\d|2[0-3]|24(?=:00)):([0-5]\\d)");
    private static final long SEARCH_MILLIS = Duration.ofDays(3).toMillis();

    /** Reads hours like {@code 09:00-20:00}, and refuses others by throwing {@link IllegalArgumentException}. */
    public static Window ofHours(String text) {
        Matcher parts = HOURS.matcher(text);
        Parsers.require(parts.matches(), "must be like 09:00-20:00, or any");
        LocalTime from = LocalTime.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        LocalTime until = LocalTime.of(Integer.parseInt(parts.group(3)) % 24, Integer.parseInt(parts.group(4)));
        Parsers.require(!from.equals(until), "must not end when it begins; for the whole day, give any");
        return new Window(from, until, List.of());
    }

    public Window in(List<ZoneId> others) {
        return new Window(from, until, others);
    }

    public String hours() {
        return from + "-" + until;
    }

    public String stored() {
        return hours() + zones.stream().map(zone -> " " + zone.getId()).collect(Collectors.joining());
    }

    public static Window read(String stored) {
        List<String> words = List.of(stored.split(" "));
        return ofHours(words.getFirst())
                .in(words.stream().skip(1).map(ZoneId::of).toList());
    }

    /** The given time if the window is open then, or else its next opening; {@link #NEVER} if the zones share none. */
    public long opensAt(long time) {
        long candidate = time;
        while (candidate - time < SEARCH_MILLIS) {
            long latest = candidate;
            for (ZoneId zone : zones) {
                latest = isOpen(candidate, zone) ? latest : Math.max(latest, next(from, candidate, zone));
            }
            if (latest == candidate) {
                return candidate;
            }
            candidate = latest;
        }
        return NEVER;
    }

    /** When the window will have been open for this long, counting from the given time, or {@link #NEVER}. */
    public long afterOpenFor(long time, long millis) {
        long at = opensAt(time);
        long left = millis;
        for (int days = 0; at != NEVER && days < 3660; days++) {
            long opened = at;
            long closes = zones.stream()
                    .mapToLong(zone -> next(until, opened, zone))
                    .min()
                    .orElse(NEVER);
            if (left <= closes - at) {
                return at + left;
            }
            left -= closes - at;
            at = opensAt(closes);
        }
        return NEVER;
    }

    private boolean isOpen(long time, ZoneId zone) {
        LocalTime local = LocalTime.ofInstant(Instant.ofEpochMilli(time), zone);
        boolean begun = !local.isBefore(from);
        boolean ended = !local.isBefore(until);
        return from.isBefore(until) ? begun && !ended : begun || !ended;
    }

    private static long next(LocalTime clock, long after, ZoneId zone) {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(after), zone);
        long today = day.atTime(clock).atZone(zone).toInstant().toEpochMilli();
        return today > after
                ? today
                : day.plusDays(1).atTime(clock).atZone(zone).toInstant().toEpochMilli();
    }
}
