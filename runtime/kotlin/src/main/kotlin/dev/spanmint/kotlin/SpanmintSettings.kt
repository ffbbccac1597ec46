package dev.spanmint.kotlin

import dev.spanmint.ContentCapture
import dev.spanmint.Conventions
import dev.spanmint.ModelPrice
import dev.spanmint.Spanmint
import dev.spanmint.SpanmintBuilder
import dev.spanmint.TokenEstimator
import dev.spanmint.content.Masker
import io.opentelemetry.api.OpenTelemetry
import io.opentelemetry.api.common.AttributeKey
import java.nio.file.Path
import java.time.Clock
import kotlin.DeprecationLevel.ERROR

/**
 * Returns a [Spanmint] with these settings. A bad one throws.
 *
 * ```
 * val spanmint = Spanmint(openTelemetry) { captureContent = true }
 * ```
 */
public fun Spanmint(
  openTelemetry: OpenTelemetry,
  configure: SpanmintSettings.() -> Unit = {},
): Spanmint = SpanmintSettings(Spanmint.builder(openTelemetry)).apply(configure).builder.build()

/**
 * The settings of [SpanmintBuilder]. Setting null leaves one to the environment or its default.
 *
 * @property builder the same settings in the Java API
 */
@SpanmintDsl
public class SpanmintSettings internal constructor(public val builder: SpanmintBuilder) {
  /** The edition of the conventions. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var conventions: Conventions? by WriteOnly<Conventions> { builder.conventions(it) }

  /** Records prompts, replies, arguments and results on spans. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var captureContent: Boolean? by WriteOnly<Boolean> { builder.captureContent(it) }

  /** As [captureContent], with a choice of where they are recorded. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var contentCapture: ContentCapture? by
    WriteOnly<ContentCapture> { builder.captureContent(it) }

  /** Records the tools on offer to a model. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var captureToolDefinitions: Boolean? by
    WriteOnly<Boolean> { builder.captureToolDefinitions(it) }

  /** Records exception messages even with capture off. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var exceptionMessages: Boolean? by WriteOnly<Boolean> { builder.exceptionMessages(it) }

  /** The most characters of each captured value. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var maxContentLength: Int? by WriteOnly<Int> { builder.maxContentLength(it) }

  /** Sees every captured text and exception message before it is recorded. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var masker: Masker? by WriteOnly<Masker> { builder.masker(it) }

  /** Whether metrics are recorded. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var metrics: Boolean? by WriteOnly<Boolean> { builder.metrics(it) }

  /** Whether ids and inherited attributes are sent to other services, and theirs accepted. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var propagateIds: Boolean? by WriteOnly<Boolean> { builder.propagateIds(it) }

  /** Whether `spend()` and budgets work even when no telemetry is exported. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var alwaysCount: Boolean? by WriteOnly<Boolean> { builder.alwaysCount(it) }

  /** Dates a call for its price. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var clock: Clock? by WriteOnly<Clock> { builder.clock(it) }

  /** Estimates the usage of calls that report none. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var estimator: TokenEstimator? by WriteOnly<TokenEstimator> { builder.estimator(it) }

  /** A file of prices and aliases. */
  @get:Deprecated(WRITE_ONLY, level = ERROR)
  public var priceFile: Path? by WriteOnly<Path> { builder.priceFile(it) }

  /** Has an inherited attribute, such as a tenant, label the metrics of cost and tokens. */
  public fun metricAttribute(key: AttributeKey<*>) {
    builder.metricAttribute(key)
  }

  /** Names the provider that answers at a host or a `host:port`, such as a gateway. */
  public fun provider(host: String, name: String) {
    builder.provider(host, name)
  }

  /** Adds a model's price, or overrides the one in the price file or the bundled table. */
  public fun price(provider: String, model: String, price: ModelPrice) {
    builder.price(provider, model, price)
  }

  /** Prices a name such as a deployment or an ARN as the model that it stands for. */
  public fun alias(provider: String, alias: String, model: String) {
    builder.alias(provider, alias, model)
  }

  /**
   * Says how captured values of type [T] are written: as the map, list or text that [encode] gives.
   */
  public inline fun <reified T : Any> encoder(crossinline encode: (T) -> Any?) {
    builder.encoder(T::class.java) { encode(it) }
  }
}
