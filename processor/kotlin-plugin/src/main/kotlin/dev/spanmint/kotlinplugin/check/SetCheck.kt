package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.generate.hasDependency
import dev.spanmint.kotlinplugin.read.view
import dev.spanmint.kotlinplugin.report
import dev.spanmint.kotlinplugin.validate.FirProblems
import dev.spanmint.processor.check.KeyCalls
import dev.spanmint.processor.check.KeyRules
import dev.spanmint.processor.model.Library
import dev.spanmint.processor.validate.DependencyRules
import dev.spanmint.processor.validate.Problem
import dev.spanmint.processor.validate.SetFaults
import org.jetbrains.kotlin.descriptors.ClassKind
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirFunctionSymbol
import org.jetbrains.kotlin.fir.unwrapFakeOverrides

/** Checks that an `@AttributeSet` is an interface in which each member is one attribute. */
context(context: CheckerContext, reporter: DiagnosticReporter)
internal fun checkSet(type: FirClassSymbol<*>, rules: Lazy<KeyRules>) {
  val session = context.session
  val argument = type.setAnnotation?.argument("value") ?: return
  val namespace = type.namespace ?: return
  val name = type.classId.relativeClassName.asString()
  SetFaults.ofNamespace(namespace).ifPresent {
    report(argument.source, Problem.INVALID_ATTRIBUTE_SET, it)
  }
  if (!session.hasDependency(KeyCalls.ATTRIBUTE_KEY)) {
    DependencyRules.reportMissing(
      Library.RUNTIME,
      type.view,
      false,
      FirProblems(type, context, reporter),
    )
  }
  if (type.classKind != ClassKind.INTERFACE) {
    report(argument.source, Problem.INVALID_ATTRIBUTE_SET, SetFaults.noInterface(name))
    return
  }
  val firstByKey = HashMap<String, String>()
  for (member in type.setMembers(session)) {
    val symbol = member.symbol
    val described = "$name.${symbol.name}" + if (symbol is FirFunctionSymbol<*>) "()" else ""
    // An inherited member may be in another file.
    val isOwn = symbol.unwrapFakeOverrides().callableId?.classId == type.classId
    val source = if (isOwn) symbol.source else argument.source
    val attribute = member.declaredIn(namespace)
    if (attribute == null) {
      report(source, Problem.INVALID_ATTRIBUTE_SET, SetFaults.noAttribute(described))
      continue
    }
    firstByKey.putIfAbsent(attribute.key(), described)?.let { first ->
      report(source, Problem.DUPLICATE_ATTRIBUTE, SetFaults.duplicate(attribute.key(), first))
    }
    // The set's keys are declared, so this can only find a core key given the wrong type.
    placeOf(argument).checkKey(rules.value, attribute.key(), attribute.type())
  }
}
