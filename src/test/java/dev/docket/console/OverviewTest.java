package dev.docket.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.message.ProviderView;
import dev.docket.monitor.Sample;
import dev.docket.monitor.Stats;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OverviewTest {
    private static final ProviderView UP = provider("main", ProviderView.State.UP, null);

    @Test
    void aBusyInstallationThatKeepsUpNeedsNoAttention() {
        assertThat(concerns(
                        5000,
                        List.of(UP),
                        Map.of("orders", Duration.ofSeconds(40), "marketing", Duration.ofHours(1)),
                        0))
                .isEmpty();
    }

    @Test
    void withoutAProviderItSaysHowManyWait() {
        assertThat(concerns(12, List.of(), Map.of(), 0))
                .containsExactly("No provider is set: 12 messages are waiting.");
        assertThat(concerns(0, List.of(), Map.of(), 0)).containsExactly("No provider is set: messages will wait.");
    }

    @Test
    void theGravestComesFirst() {
        List<ProviderView> providers = List.of(
                provider("a", ProviderView.State.PAUSED, "old"), provider("b", ProviderView.State.DOWN, "HTTP 401"));
        assertThat(concerns(1, providers, Map.of("orders", Duration.ofMinutes(7)), 1200))
                .containsExactly(
                        "No provider is sending: 1 message is waiting.",
                        "The provider b is down: HTTP 401",
                        "An order has waited 7 min for its merchant.",
                        "The provider a is paused.",
                        "Messages had 1,200 failures in the last hour.");
    }

    private static List<String> concerns(
            long queued, List<ProviderView> providers, Map<String, Duration> ages, long failed) {
        Stats stats = new Stats(Map.of(), Map.of("queued", queued));
        return new Overview(stats, providers, ages, List.of(new Sample(0, 0, 0, 0, failed, 0, 0)), false, false)
                .concerns().stream().map(Overview.Concern::text).toList();
    }

    private static ProviderView provider(String name, ProviderView.State state, String error) {
        return new ProviderView(name, "http", state, 1, null, List.of(), List.of(), null, error, null, 0, null);
    }
}
