package dev.docket;

import dev.docket.config.Settings;
import dev.docket.sms.Phones;
import dev.docket.store.Secrets;
import dev.docket.store.Service;
import dev.docket.store.Store;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.annotations.CommandLineArguments;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Checks the settings, then starts and stops the services in order. */
@Singleton
class Node {
    private final List<Service> services = new ArrayList<>();
    private volatile boolean stopping;

    // A bean reads its settings as it is made, so all that have any are asked for here. The scheduler starts later, or
    // one of its jobs could meet a wrong setting first, and print a stack trace.
    void check(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE - 1) StartupEvent event,
            Settings settings,
            Store store,
            Phones phones,
            @Any Instance<Service> all) {
        all.stream().sorted(Comparator.comparing(Service::stage)).forEach(services::add);
        settings.refuseUnknown(Secrets.SETTINGS);
    }

    void start(
            @Observes StartupEvent event,
            @CommandLineArguments String[] arguments,
            Store store,
            Instance<Secrets> secrets) {
        if (List.of(arguments).contains("copy")) {
            return;
        }
        secrets.get();
        store.whenOpen(installation -> services.forEach(service -> service.start(installation)));
        store.open();
    }

    void stop(@Observes ShutdownEvent event) {
        stopping = true;
        for (int i = services.size() - 1; i >= 0; i--) {
            services.get(i).stop();
        }
    }

    boolean isStopping() {
        return stopping;
    }
}
