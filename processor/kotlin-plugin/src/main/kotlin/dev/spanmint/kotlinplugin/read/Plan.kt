package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.conventions.KeyType
import dev.spanmint.processor.model.Argument.Secrecy
import dev.spanmint.processor.model.IdKind
import dev.spanmint.processor.model.ResultShape
import dev.spanmint.processor.model.SpanDeclaration
import dev.spanmint.processor.model.ToolSchema
import org.jetbrains.kotlin.fir.backend.FirMetadataSource
import org.jetbrains.kotlin.ir.declarations.IrSimpleFunction
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.Name

/**
 * How to trace one function that has a body.
 *
 * @property knownAs a framework's name for the tool, where it differs from the span's
 * @property tools for an agent, the tools that its class or file declares
 * @property parameters the extension receiver, if any, then the value parameters
 * @property shape that of the declared result, `SUSPEND` for every suspend function
 * @property redactsResult whether the result is redacted, or is `Unit`
 * @property encoded the data classes and records that its content can hold, however deep
 */
internal data class Plan(
  val span: SpanDeclaration,
  val knownAs: String?,
  val tools: List<ToolSchema>,
  val parameters: List<Parameter>,
  val shape: ResultShape,
  val readings: List<Reading>,
  val redactsResult: Boolean,
  val resultSecrecy: Secrecy,
  val encoded: List<Encoded>,
) {
  /**
   * What the span does with a parameter.
   *
   * @property index among the value parameters, or [RECEIVER]
   * @property label its name in captured content
   * @property isInherited whether the spans below get its attribute too
   */
  data class Parameter(
    val index: Int,
    val label: String,
    val ids: List<IdKind>,
    val attribute: Attribute?,
    val isInherited: Boolean,
    val isContent: Boolean,
    val secrecy: Secrecy,
  )

  /** A value class has the [type] of what it wraps. */
  data class Attribute(val key: String, val type: KeyType)

  /**
   * A `@ResultAttribute`. Its [steps] start from the result, a future's or `Result`'s value, or a
   * stream's element. Any of them may give null.
   */
  data class Reading(val attribute: Attribute, val steps: List<Step>)

  /**
   * A member without parameters, which [owner] declares or inherits. A Java getter is a function,
   * and an `Optional` is opened by a step of its own.
   */
  data class Step(val owner: ClassId, val name: Name, val kind: Kind) {
    enum class Kind {
      PROPERTY,
      FUNCTION,
      JAVA_FIELD,
      OPTIONAL,
    }
  }

  /**
   * A class that content shows as a JSON object of these, its unredacted properties, or a value
   * class.
   */
  data class Encoded(val type: ClassId, val properties: List<Step>)

  companion object {
    const val RECEIVER: Int = -1
  }
}

/** The function's plan, or null if it opens no span. */
internal fun IrSimpleFunction.plan(): Plan? =
  (metadata as? FirMetadataSource.Function)?.fir?.symbol?.let(::planOf)
