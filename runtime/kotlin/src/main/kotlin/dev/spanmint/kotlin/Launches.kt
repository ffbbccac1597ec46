package dev.spanmint.kotlin

import java.util.concurrent.ConcurrentHashMap
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.InternalCoroutinesApi
import kotlinx.coroutines.Job

/**
 * The coroutines that a span's code has started in its caller's job. One that fails cancels that
 * job, which is then the span's own failure and not a cancellation from outside.
 */
@OptIn(ExperimentalCoroutinesApi::class, InternalCoroutinesApi::class)
internal class Launches(private val caller: Job, private val outer: Launches?) {
  private val running = ConcurrentHashMap.newKeySet<Job>()
  @Volatile private var failure: Throwable? = null

  /** Takes the job of any code that runs in the span. */
  fun notice(job: Job?) {
    if (job == null || job.parent !== caller || !running.add(job)) return
    // An ordinary handler would run only after the caller was cancelled, and perhaps has resumed.
    job.invokeOnCompletion(onCancelling = true) { thrown ->
      running -= job
      if (thrown != null && thrown !is CancellationException && !caller.isCancelled) {
        generateSequence(this) { it.outer }.forEach { it.failure = thrown }
      }
    }
  }

  /** The failure among these that led to the caller's cancellation, if one did. */
  fun causeOf(cancellation: Throwable?): Throwable? =
    generateSequence(cancellation) { it.cause }.take(MOST_CAUSES).find { it === failure }

  private companion object {
    const val MOST_CAUSES = 16
  }
}
