package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.read.KotlinAnnotation
import dev.spanmint.kotlinplugin.read.isAnnotated
import dev.spanmint.kotlinplugin.read.reader
import dev.spanmint.kotlinplugin.read.view
import dev.spanmint.kotlinplugin.validate.around
import dev.spanmint.kotlinplugin.validate.checkInherited
import dev.spanmint.processor.check.Inheritance
import dev.spanmint.processor.check.KeyRules
import kotlin.jvm.optionals.getOrNull
import org.jetbrains.kotlin.diagnostics.DiagnosticReporter
import org.jetbrains.kotlin.fir.analysis.checkers.context.CheckerContext
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol

/** Checks the keys and values that the annotations of a class or a function spell. */
context(context: CheckerContext, _: DiagnosticReporter)
internal fun checkAnnotations(symbol: FirBasedSymbol<*>, rules: Lazy<KeyRules>) {
  if (symbol.isAnnotated) symbol.view.annotations().forEach { checkValues(it, rules) }
  if (symbol !is FirNamedFunctionSymbol) return
  val method = context.session.reader.methodsBeside(symbol).find { it.symbol == symbol } ?: return
  for (attribute in method.attributes()) {
    // An inherited annotation is checked where it stands.
    val use = attribute.annotation() as KotlinAnnotation
    val isOwn = use.place().symbol.let { it == symbol || it.around == symbol }
    val argument = use.argument(attribute.keyElement())
    if (!isOwn || argument == null || attribute.key().isBlank()) continue
    val place = placeOf(argument)
    attribute.type().ifPresent { place.checkKey(rules.value, attribute.key(), it) }
    if (attribute.isInherited) {
      place.checkInherited(rules.value, attribute.key(), Inheritance.ANNOTATION)
    }
  }
}

context(_: CheckerContext, _: DiagnosticReporter)
private fun checkValues(use: KotlinAnnotation, rules: Lazy<KeyRules>) {
  for (setting in use.spanKind().getOrNull()?.settings().orEmpty()) {
    val argument = use.argument(setting.element()) ?: continue
    setting.key().ifPresent {
      placeOf(argument).checkValue(rules.value, it, use.text(setting.element()))
    }
  }
}
