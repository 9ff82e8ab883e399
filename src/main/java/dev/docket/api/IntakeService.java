package dev.docket.api;

import dev.docket.store.Service;

/** A service whose only threads are those of its {@link Intake}. */
public interface IntakeService extends Service {
    Intake<?> intake();

    @Override
    default Stage stage() {
        return Stage.INTAKE;
    }

    @Override
    default void start(String installation) {
        intake().start();
    }

    @Override
    default void stop() {
        intake().stop();
    }
}
