package dev.spanmint.openai;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Run against another version of the client, this names the methods that the adapter lacks. */
class DecoratorsTest extends ClientFixture {
  private final Set<Class<?>> visited = new HashSet<>();
  private final List<Method> missing = new ArrayList<>();

  @Test
  void everyMethodOfTheClientOnTheClassPathIsImplemented() throws IllegalAccessException {
    visit(client);

    assertThat(missing).isEmpty();
    // The client and four services, each blocking or asynchronous, and parsed or raw.
    assertThat(visited).hasSize(5 * 2 * 2);
    assertThat(server.requests()).isEmpty();
  }

  private void visit(Object service) throws IllegalAccessException {
    Class<?> type = service.getClass();
    if (type.getPackage() != getClass().getPackage() || !visited.add(type)) {
      return;
    }
    for (Method method : type.getInterfaces()[0].getMethods()) {
      if (needsForwarding(method)) {
        try {
          visit(method.invoke(service, new Object[method.getParameterCount()]));
        } catch (InvocationTargetException e) {
          // A method that is there refuses the null arguments.
          if (!(e.getCause() instanceof NullPointerException)) {
            missing.add(method);
          }
        }
      }
    }
  }

  /** The interfaces give a subservice a default that only throws. */
  private static boolean needsForwarding(Method method) {
    return Modifier.isAbstract(method.getModifiers())
        ? !method.getName().equals("close")
        : method.getReturnType().getName().startsWith("com.openai.services.");
  }
}
