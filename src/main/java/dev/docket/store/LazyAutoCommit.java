package dev.docket.store;

import io.quarkus.runtime.annotations.RegisterForProxy;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import org.jspecify.annotations.Nullable;

/**
 * The pool turns auto-commit off before each transaction and on again after it, which is two round trips of the six
 * that storing a message takes. This tells the server only when a statement needs the other mode.
 */
@RegisterForProxy(targets = Connection.class)
@RegisterForReflection(targets = Connection.class)
final class LazyAutoCommit implements InvocationHandler {
    private final Connection connection;
    private boolean autoCommit = true;

    private LazyAutoCommit(Connection connection) {
        this.connection = connection;
    }

    /** The driver must say nothing to the server when the mode stays as it is, or when there is nothing to commit. */
    static Connection around(Connection connection) {
        return (Connection) Proxy.newProxyInstance(
                LazyAutoCommit.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                new LazyAutoCommit(connection));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "getAutoCommit" -> {
                return autoCommit;
            }
            case "setAutoCommit" -> {
                boolean wanted = (Boolean) arguments[0];
                if (wanted && !autoCommit) {
                    connection.commit();
                }
                autoCommit = wanted;
                return null;
            }
            case "prepareStatement", "prepareCall", "createStatement", "getMetaData", "setSavepoint" ->
                connection.setAutoCommit(autoCommit);
            default -> {}
        }
        try {
            return method.invoke(connection, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
