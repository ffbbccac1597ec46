package dev.spanmint.langchain4j;

import java.util.concurrent.Flow;
import java.util.function.Consumer;

/** Passes a publisher's signals on, and tells of each item and of a cancellation first. */
record Watcher<T>(Flow.Subscriber<T> subscriber, Consumer<Object> onItem, Runnable onCancel)
    implements Flow.Subscriber<T> {
  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    subscriber.onSubscribe(
        new Flow.Subscription() {
          @Override
          public void request(long count) {
            subscription.request(count);
          }

          @Override
          public void cancel() {
            onCancel.run();
            subscription.cancel();
          }
        });
  }

  @Override
  public void onNext(T item) {
    onItem.accept(item);
    subscriber.onNext(item);
  }

  @Override
  public void onError(Throwable failure) {
    subscriber.onError(failure);
  }

  @Override
  public void onComplete() {
    subscriber.onComplete();
  }
}
