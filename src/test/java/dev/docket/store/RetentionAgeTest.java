package dev.docket.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An age that is read as shorter than it was meant deletes a shop's history. */
class RetentionAgeTest {
    @ParameterizedTest
    @CsvSource({"90d, P90D", "P90D, P90D", "12h, PT12H", "PT6M, PT6M", "30s, PT30S"})
    void anAgeWithAClearUnitIsRead(String typed, Duration meant) {
        assertThat(Retention.parseAge(typed)).isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource({
        "90, with its unit",
        "'90 ', with its unit",
        "+90, with its unit",
        "1.5, with its unit",
        "6m, months or minutes",
        "6M, months or minutes",
        "P6M, must be a duration",
        "1y, must be a duration",
        "0, must be a duration"
    })
    void anAgeThatCouldBeMisreadIsRefused(String typed, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Retention.parseAge(typed))
                .withMessageContaining(cause);
    }
}
