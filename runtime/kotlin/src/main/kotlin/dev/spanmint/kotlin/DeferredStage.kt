package dev.spanmint.kotlin

import java.util.concurrent.CompletableFuture
import java.util.function.BiConsumer
import kotlinx.coroutines.Deferred
import kotlinx.coroutines.ExperimentalCoroutinesApi

/** Shows a [Deferred] as a future, which the runtime can follow. It never starts or cancels it. */
@OptIn(ExperimentalCoroutinesApi::class)
internal class DeferredStage(private val deferred: Deferred<*>) : CompletableFuture<Any?>() {
  /** A job forgets its parent when it completes. */
  private val parent = deferred.parent

  init {
    deferred.invokeOnCompletion { settle() }
  }

  /**
   * `await` can return before the handlers have run, and a parent span that then ends asks here.
   */
  override fun whenComplete(action: BiConsumer<in Any?, in Throwable?>): CompletableFuture<Any?> {
    if (deferred.isCompleted) settle()
    return super.whenComplete(action)
  }

  private fun settle() {
    val thrown = deferred.getCompletionExceptionOrNull()
    val value = if (thrown == null) deferred.getCompleted() else Result.failure<Any?>(thrown)
    val outcome = value as? Result<*> ?: Result.success(value)
    outcome.fold({ complete(it.unlessUnit()) }) {
      if (parent.explains(it)) cancel(false) else completeExceptionally(it)
    }
  }
}
