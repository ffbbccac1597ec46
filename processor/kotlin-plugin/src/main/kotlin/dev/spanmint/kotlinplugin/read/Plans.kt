package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.model.Argument.Secrecy
import dev.spanmint.processor.model.SpanKind
import dev.spanmint.processor.model.ToolSchema
import dev.spanmint.processor.translate.ToolSchemas
import dev.spanmint.processor.view.DeclaredAttribute
import kotlin.jvm.optionals.getOrNull
import org.jetbrains.kotlin.fir.symbols.impl.FirFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol

/** The plan of a function in this module's sources, or null if it opens no span. */
internal fun planOf(symbol: FirFunctionSymbol<*>): Plan? {
  if (symbol !is FirNamedFunctionSymbol) return null
  val reader = symbol.moduleData.session.reader
  val methods = reader.methodsBeside(symbol)
  val method = methods.find { it.symbol == symbol && !it.member().isAbstract } ?: return null
  if (reader.classAround(symbol)?.isManual(method) == true) return null
  return planOf(method, methods)
}

/** The plan of one of the [methods] of a class or file, whoever opens its span. */
internal fun planOf(method: KotlinMethod, methods: List<KotlinMethod>): Plan {
  val content = method.parameters().filter(method::captures).map { it.value() }
  val result = method.result.value
  val redactsResult = method.redaction().isPresent || result.className() == "kotlin.Unit"
  return Plan(
    span = method.span().declaration(),
    knownAs = method.knownAs().getOrNull(),
    tools = if (method.span().kind() == SpanKind.AGENT) toolsAmong(methods) else listOf(),
    parameters = method.parameters().map { planOf(it, method) },
    shape = method.result.shape,
    readings = method.readings().map { Plan.Reading(planOf(it.attribute()), it.steps) },
    redactsResult = redactsResult,
    resultSecrecy = secrecyOf(result),
    encoded =
      encodedIn(
        if (redactsResult) content else content + result,
        method.symbol.callableId.packageName,
      ),
  )
}

private fun planOf(parameter: KotlinParameter, method: KotlinMethod): Plan.Parameter {
  val attribute = parameter.attribute().getOrNull()
  return Plan.Parameter(
    index = parameter.index,
    label = parameter.label,
    ids = parameter.ids().keys.toList(),
    attribute = attribute?.let(::planOf),
    isInherited = attribute?.isInherited == true,
    isContent = method.captures(parameter),
    secrecy = if (parameter.redaction().isPresent) Secrecy.WHOLE else secrecyOf(parameter.value()),
  )
}

private fun planOf(attribute: DeclaredAttribute) =
  Plan.Attribute(attribute.key(), attribute.type().orElseThrow())

internal fun toolsAmong(methods: List<KotlinMethod>): List<ToolSchema> =
  methods
    .filter { it.span().kind() == SpanKind.TOOL }
    .map { tool ->
      val inputs = tool.parameters().filter { it.isInput }.map { it.slot() }
      ToolSchemas.of(tool.span().declaration(), inputs)
    }
    .distinct()
