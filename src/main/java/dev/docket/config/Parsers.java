package dev.docket.config;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.configuration.DurationConverter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;

/** Parsers for the usual kinds of setting. */
public final class Parsers {
    private Parsers() {}

    public static Function<String, Integer> wholeNumber(int least, int most) {
        return text -> {
            long number = text.matches("\\d{1,10}") ? Long.parseLong(text) : -1;
            require(number >= least && number <= most, "must be a whole number from " + least + " to " + most);
            return (int) number;
        };
    }

    public static Function<String, Duration> duration(String least, String most) {
        String rule = "must be a duration from " + least + " to " + most;
        return text -> {
            // The converter would take a bare number for seconds, where days or milliseconds may be meant.
            require(!text.matches(".*[\\d.]\\s*") || text.equals("0"), rule + ", with its unit");
            Duration duration;
            try {
                duration = requireNonNull(DurationConverter.parseDuration(text));
            } catch (RuntimeException e) {
                throw new IllegalArgumentException(rule, e);
            }
            require(duration.compareTo(DurationConverter.parseDuration(least)) >= 0, rule);
            require(duration.compareTo(DurationConverter.parseDuration(most)) <= 0, rule);
            return duration;
        };
    }

    public static Function<String, String> matching(String pattern, String rule) {
        return text -> {
            require(text.matches(pattern), rule);
            return text;
        };
    }

    /** Reads the PEM file that the setting names. */
    public static String certificates(String file) {
        try {
            String pem = Files.readString(Path.of(file));
            require(pem.contains("-----BEGIN CERTIFICATE-----"), "must name a PEM file of certificates");
            return pem;
        } catch (IOException e) {
            throw new IllegalArgumentException("names a file that cannot be read", e);
        }
    }

    public static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
