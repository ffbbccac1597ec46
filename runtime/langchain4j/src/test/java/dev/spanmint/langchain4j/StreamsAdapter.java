package dev.spanmint.langchain4j;

import dev.langchain4j.spi.services.PublisherAdapter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.concurrent.Flow;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;

/** Adapts a service's publisher to Reactive Streams, as adapters for Reactor and Mutiny do. */
public final class StreamsAdapter implements PublisherAdapter {
  @Override
  public boolean canAdapt(Type type) {
    return type instanceof ParameterizedType generic && generic.getRawType() == Publisher.class;
  }

  @Override
  public Object fromPublisher(Type type, Flow.Publisher<?> publisher) {
    return FlowAdapters.toPublisher(publisher);
  }
}
