package dev.spanmint.kotlin

import dev.spanmint.Spanmint
import dev.spanmint.TypedSpan
import dev.spanmint.TypedSpanBuilder
import io.opentelemetry.api.common.AttributeKey
import io.opentelemetry.context.Context
import kotlin.DeprecationLevel.ERROR

/** The receiver of a block, on which the blocks below it are called. */
@SpanmintDsl
public sealed class TraceScope(
  @PublishedApi internal val tracing: Spanmint,
  private val own: Context,
) {
  /** The current context, or this block's on a thread that the trace did not follow to. */
  @PublishedApi
  internal fun parentContext(): Context =
    Context.current().takeUnless { it === Context.root() } ?: own

  /** Describes a span below this block. */
  @PublishedApi
  internal fun <B : TypedSpanBuilder<*, B>> below(describe: Spanmint.() -> B): B =
    tracing.describe().parent(parentContext())
}

/** The receiver of `conversation`, `withAttribute` and `withPrompt`, which make no span. */
public open class ConversationScope
@PublishedApi
internal constructor(spanmint: Spanmint, context: Context) : TraceScope(spanmint, context)

/**
 * The receiver of a block that is a span. Its properties are the attributes that belong on that
 * kind of span. They can be set but not read, and setting null does nothing.
 *
 * @property span the same span in the Java API, for what has no property
 */
public sealed class SpanScope<S : TypedSpan<S>>(spanmint: Spanmint, public val span: S) :
  TraceScope(spanmint, span.context()) {
  /** Marks the span as failed without an exception, with one of a small set of codes. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var errorType: String? by WriteOnly<String> { span.error(it) }

  /** Sets any attribute: `this[AcmeAttributes.TENANT_ID] = tenant`. */
  public operator fun <T : Any> set(key: AttributeKey<T>, value: T?) {
    span.set(key, value)
  }

  /** Sets a whole-number attribute from an `Int`. */
  public operator fun set(key: AttributeKey<Long>, value: Int?) {
    span.set(key, value?.toLong())
  }

  /** Sets a decimal attribute from a `Float`. */
  public operator fun set(key: AttributeKey<Double>, value: Float?) {
    span.set(key, value?.asWritten())
  }
}

@PublishedApi
internal fun Spanmint.conversationIn(
  parent: Context,
  id: String?,
  user: String?,
  captureContent: Boolean?,
): Context {
  val scope = scope().conversation(id).user(user)
  if (captureContent != null) scope.captureContent(captureContent)
  return parent.with(scope)
}
