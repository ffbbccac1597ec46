package dev.spanmint.kotlin

import kotlin.reflect.KProperty

/** Keeps a block from reaching the properties of the blocks around it by accident. */
@DslMarker public annotation class SpanmintDsl

/**
 * Reading is a compile error, because a receiver's property hides one of the same name in the
 * user's class: `client.call(temperature)` would silently get ours.
 */
internal const val WRITE_ONLY: String =
  "This property can only be set. For one of your own with the same name, write this@YourClass.name."

/** A property that passes each value but null to the Java API. */
internal class WriteOnly<T : Any>(private val write: (T) -> Unit) {
  operator fun getValue(owner: Any, property: KProperty<*>): Nothing =
    throw UnsupportedOperationException(WRITE_ONLY)

  operator fun setValue(owner: Any, property: KProperty<*>, value: T?) {
    if (value != null) write(value)
  }
}

/** A whole number, given as an `Int` or a `Long`. */
internal fun count(write: (Long) -> Unit) = WriteOnly<Number> { write(it.toLong()) }

internal fun decimal(write: (Double) -> Unit) = WriteOnly<Number> { write(it.asWritten()) }

/** Widening would turn `0.7f` into 0.699999988079071. */
internal fun Number.asWritten(): Double = if (this is Float) toString().toDouble() else toDouble()
