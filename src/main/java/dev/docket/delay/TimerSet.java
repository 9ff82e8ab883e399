package dev.docket.delay;

import dev.docket.store.Loop;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The near future's timers in a Redis sorted set: the member is the id, and the score the due time. */
@Singleton
class TimerSet {
    /** How far ahead the set is filled from SQL. */
    static final long HORIZON_MILLIS = 120_000;

    private static final String POP = """
            local due = redis.call('zrangebyscore', KEYS[1], '-inf', ARGV[1], 'limit', 0, ARGV[2])
            if #due > 0 then redis.call('zremrangebyrank', KEYS[1], 0, #due - 1) end
            local first = redis.call('zrange', KEYS[1], 0, 0, 'withscores')
            return {first[2] or '-1', due}
            """;
    private static final String FILLED_UNTIL = """
            if ARGV[1] == 'reset' then redis.call('set', KEYS[1], '0') else redis.call('setnx', KEYS[1], '0') end
            return redis.call('get', KEYS[1])
            """;
    // Compares first, so that a flush during the fill is not papered over.
    private static final String ADVANCE =
            "if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('set', KEYS[1], ARGV[2]) end return 1";

    /** The ids taken from the set, and when the next one is due. */
    record Popped(List<String> ids, long next) {}

    private final RedisLink redis;
    private volatile long filledOnConnection;

    @Inject
    TimerSet(RedisLink redis) {
        this.redis = redis;
    }

    /** Completes with whether Redis has them now. */
    CompletableFuture<Boolean> add(List<Timer> timers) {
        if (!redis.isUp()) {
            return CompletableFuture.completedFuture(false);
        }
        Request request = Request.cmd(Command.ZADD).arg(redis.key("timers"));
        timers.forEach(timer -> request.arg(timer.dueAt()).arg(timer.id()));
        return redis.send(request).thenApply(Optional::isPresent);
    }

    /** Empty when there is no Redis to ask. */
    Optional<Popped> pop(long now, int most) {
        return redis.send(script(POP, "timers").arg(now).arg(most)).join().map(answer -> {
            long next = answer.get(0).toDouble().longValue();
            return new Popped(answer.get(1).stream().map(Response::toString).toList(), next < 0 ? Loop.IDLE : next);
        });
    }

    /**
     * Copies the timers that have come within the horizon. How far that has gone is kept in Redis, so nodes share the
     * work and a flush starts it over. Returns whether any were added.
     */
    boolean fill(long now, TimerPages pages) {
        long connection = redis.connection();
        String mode = connection == filledOnConnection ? "continue" : "reset";
        Optional<Response> mark =
                redis.send(script(FILLED_UNTIL, "filled").arg(mode)).join();
        if (mark.isEmpty()) {
            return false;
        }
        filledOnConnection = connection;
        long from = mark.get().toLong();
        long until = now + HORIZON_MILLIS;
        boolean added = false;
        List<Timer> page = pages.after(Math.max(from, now), "", until);
        while (!page.isEmpty()) {
            if (!add(page).join()) {
                return added;
            }
            added = true;
            Timer last = page.getLast();
            page = pages.after(last.dueAt(), last.id(), until);
        }
        redis.send(script(ADVANCE, "filled").arg(from).arg(until)).join();
        return added;
    }

    /** Reads timers from SQL in order of time and id. */
    interface TimerPages {
        List<Timer> after(long dueAt, String id, long until);
    }

    private Request script(String lua, String key) {
        return Request.cmd(Command.EVAL).arg(lua).arg(1).arg(redis.key(key));
    }
}
