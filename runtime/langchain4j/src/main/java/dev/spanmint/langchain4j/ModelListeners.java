package dev.spanmint.langchain4j;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.spanmint.Spanmint;
import dev.spanmint.spi.Proxies;
import dev.spanmint.spi.extension.ProxyCall;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a listener to a model that is built already. One that has the program's own listener gets a
 * second, which leaves each call to the first.
 */
final class ModelListeners {
  private static final List<Class<?>> MODELS =
      List.of(ChatModel.class, StreamingChatModel.class, EmbeddingModel.class);
  private static final int MAX_DECORATORS = 8;

  private ModelListeners() {}

  static boolean isModel(Object object) {
    return MODELS.stream().anyMatch(type -> type.isInstance(object));
  }

  static boolean isHeard(Object model) {
    return ours(model).findAny().isPresent();
  }

  static Stream<Spanmint> tracingServices(Object model) {
    return ours(model)
        .filter(listener -> listener.tracesServices)
        .map(listener -> listener.spanmint);
  }

  /** Returns the model if it has a list to add to, and otherwise a stand-in for it. */
  static Object add(Object model, Spanmint spanmint) {
    return add(model, new SpanmintModelListener(spanmint, null, /* tracesServices= */ true), 0);
  }

  private static Object add(Object model, SpanmintModelListener listener, int depth) {
    // A proxy passes its calls on to a model that the container shows us too.
    if (tracingServices(model).findAny().isPresent() || Proxy.isProxyClass(model.getClass())) {
      return model;
    }
    // A router or a decorator is no call of its own, and would count each twice.
    List<Field> inner = PrivateFields.of(model).filter(ModelListeners::holdsModels).toList();
    if (!inner.isEmpty()) {
      if (depth < MAX_DECORATORS) {
        inner.stream()
            .flatMap(field -> modelsIn(PrivateFields.get(model, field)))
            .forEach(held -> add(held, listener, depth + 1));
      }
      return model;
    }
    if (Release.HAS_HTTP_CLIENT) {
      HttpTap.fit(model);
    }
    List<Object> listeners = new ArrayList<>(listenersOf(model));
    listeners.add(listener);
    List<Object> all = Collections.unmodifiableList(listeners);
    for (Field field : PrivateFields.of(model).filter(ModelListeners::holdsListeners).toList()) {
      if (PrivateFields.set(model, field, all) && listenersOf(model).contains(listener)) {
        return model;
      }
    }
    return standIn(model, all);
  }

  /** The interfaces' own methods tell the listeners, so those run on the stand-in. */
  @SuppressWarnings("ReferenceEquality")
  private static Object standIn(Object model, List<Object> listeners) {
    Class<?> type =
        MODELS.stream().filter(each -> each.isInstance(model)).findFirst().orElseThrow();
    Object plain = Proxies.of(type, model, ProxyCall::proceed);
    return Proxy.newProxyInstance(
        model.getClass().getClassLoader(),
        Forwarding.interfacesOf(model).toArray(Class<?>[]::new),
        (proxy, method, arguments) -> {
          if (method.getName().equals("listeners")) {
            return listeners;
          } else if (method.getName().equals("equals")
              && method.getDeclaringClass() == Object.class) {
            return proxy == arguments[0];
          }
          Method own = model.getClass().getMethod(method.getName(), method.getParameterTypes());
          return MODELS.contains(own.getDeclaringClass())
              ? InvocationHandler.invokeDefault(proxy, own, arguments)
              : Proxy.getInvocationHandler(plain).invoke(plain, method, arguments);
        });
  }

  private static Stream<SpanmintModelListener> ours(Object model) {
    return listenersOf(model).stream()
        .filter(SpanmintModelListener.class::isInstance)
        .map(SpanmintModelListener.class::cast);
  }

  private static List<?> listenersOf(Object model) {
    List<?> listeners =
        model instanceof ChatModel chat
            ? chat.listeners()
            : model instanceof StreamingChatModel streaming
                ? streaming.listeners()
                : ((EmbeddingModel) model).listeners();
    return listeners == null ? List.of() : listeners;
  }

  private static Stream<Object> modelsIn(@Nullable Object value) {
    Collection<?> values =
        value instanceof Map<?, ?> map
            ? map.values()
            : value instanceof Collection<?> many ? many : Collections.singleton(value);
    return values.stream().<Object>map(each -> each).filter(ModelListeners::isModel);
  }

  private static boolean holdsModels(Field field) {
    return field.getGenericType().getTypeName().matches(".*(Chat|Embedding)Model\\b(?!\\$).*");
  }

  private static boolean holdsListeners(Field field) {
    return field.getType() == List.class
        && field.getGenericType().getTypeName().matches(".*\\.(Chat|Embedding)ModelListener>");
  }
}
