package dev.spanmint.kotlinplugin.validate

import dev.spanmint.kotlinplugin.read.KotlinClass
import dev.spanmint.kotlinplugin.read.KotlinMethod
import dev.spanmint.processor.validate.Problem
import dev.spanmint.processor.validate.Problems
import org.jetbrains.kotlin.descriptors.Modality

private const val MOVE = "Call it from a function that has the annotation"

/** Reports a function whose body cannot be put inside a span. */
internal fun checkBody(method: KotlinMethod, problems: Problems) {
  val status = method.symbol.resolvedStatus
  val (cause, fix) =
    when {
      status.isTailRec -> "is tailrec, and a span would turn its loop into a recursion" to MOVE
      status.isInline -> "is inline, so its body is copied into its callers" to "Remove inline"
      status.isExternal -> "is external, and has no body" to MOVE
      else -> return
    }
  val function = method.member().declaration()
  problems.add(
    Problem.NOT_TRACEABLE,
    function,
    "${function.describe()} cannot be traced: it $cause. $fix.",
  )
}

/**
 * Reports a span that the class would have to open in a body that is not its own. An abstract class
 * may leave that to its subclasses.
 */
internal fun checkInherited(method: KotlinMethod, type: KotlinClass, problems: Problems) {
  val member = method.member()
  val isConcrete = type.symbol.resolvedStatus.modality in setOf(Modality.FINAL, Modality.OPEN)
  val annotation = method.span().annotation()
  val isNeededHere = isConcrete || annotation.place() == type.declaration()
  if (isNeededHere && type.spans.isTraced(member) && !member.isAbstract) {
    problems.add(
      Problem.NOT_TRACEABLE,
      type.declaration(),
      "${type.declaration().describe()} inherits ${member.declaration().describe()}, whose body " +
        "does not open the span of $annotation. Override it, and call super.",
    )
  }
}
