package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.model.Argument.Secrecy
import dev.spanmint.processor.model.ContentTypes.ABOVE_RECORDS
import dev.spanmint.processor.model.ContentTypes.RUNTIME_PREFIX
import dev.spanmint.processor.model.ContentTypes.SEARCHED
import org.jetbrains.kotlin.descriptors.Visibilities
import org.jetbrains.kotlin.fir.declarations.utils.isData
import org.jetbrains.kotlin.fir.declarations.utils.isInterface
import org.jetbrains.kotlin.fir.moduleData
import org.jetbrains.kotlin.fir.resolve.defaultType
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirRegularClassSymbol
import org.jetbrains.kotlin.name.FqName

/** The data classes and records that values of these types can hold, however deep. */
internal fun encodedIn(types: List<KotlinValue>, from: FqName): List<Plan.Encoded> {
  val pending = ArrayDeque(types)
  val seen = HashSet<Any>()
  val encoded = mutableListOf<Plan.Encoded>()
  while (pending.isNotEmpty()) {
    val type = pending.removeFirst()
    if (!type.isVariable || seen.add(type.identity())) pending += type.arguments
    val symbol = type.symbol?.takeIf { seen.add(it) } ?: continue
    if (symbol.showsWhatItWraps(type.session) && symbol.canBeNamedIn(from)) {
      encoded += Plan.Encoded(symbol.classId, listOf())
    }
    if (type.isOpaque) continue
    val declared = type.view(symbol.defaultType())
    pending += type.cases() + listOfNotNull(declared.wrapped)
    val parts = symbol.parts(type.session)?.takeIf { symbol.canBeNamedIn(from) }
    if (parts == null) {
      pending += SEARCHED.mapNotNull { declared.supertypes[it] }
    } else {
      val shown = parts.filter { !it.isRedacted && it.accessor.isVisibleIn(type.session) }
      shown.mapTo(pending) { type.view(it.type) }
      encoded += Plan.Encoded(symbol.classId, shown.map { it.accessor.asStepIn(symbol.classId) })
    }
  }
  return encoded
}

/** Whether a value of the type can hold a redacted part, and whether the runtime can find that. */
internal fun secrecyOf(type: KotlinValue): Secrecy = SecrecySearch().visit(type, false)

private class SecrecySearch {
  private val seen = HashSet<Pair<Any, Boolean>>()

  /** A type is hidden inside an object that the runtime does not open, such as a future. */
  fun visit(type: KotlinValue, hidden: Boolean): Secrecy {
    val symbol = type.symbol ?: return Secrecy.PARTS
    if (type.keyType().isPresent) return Secrecy.NONE
    if (type.isVariable && !seen.add(type.identity() to hidden)) return Secrecy.NONE
    val parts = symbol.parts(type.session)
    val isSearched = type.arrayElement().isPresent || SEARCHED.any { it in type.supertypes }
    val inArguments = type.arguments.map { visit(it, hidden || (parts == null && !isSearched)) }
    val mayBeAnyClass =
      if (type.isOpaque) type.className() in ABOVE_RECORDS || (symbol.isInterface && !isSearched)
      else parts == null || symbol.isData
    val inside =
      if (type.isOpaque || !seen.add(symbol to hidden)) listOf()
      else inside(type.view(symbol.defaultType()), parts, hidden)
    return (inArguments + inside + if (mayBeAnyClass) Secrecy.PARTS else Secrecy.NONE).max()
  }

  private fun inside(type: KotlinValue, parts: List<Part>?, hidden: Boolean): List<Secrecy> {
    val redacted = if (hidden) Secrecy.WHOLE else Secrecy.PARTS
    val held =
      parts?.map { if (it.isRedacted) redacted else visit(type.view(it.type), hidden) }
        ?: ownFields(type).map { visit(it, true) }
    val asOthers = type.cases() + SEARCHED.mapNotNull { type.supertypes[it] }
    return held + asOthers.map { visit(it, hidden) }
  }

  private fun ownFields(type: KotlinValue): List<KotlinValue> =
    type.supertypes.values
      .mapNotNull { it.symbol }
      .filter { it.moduleData == type.session.moduleData }
      .flatMap { it.declared.filterIsInstance<FirPropertySymbol>() }
      .map { type.view(it.resolvedReturnType) }
}

/** A class of the platform or of the runtime, which holds no more than its type arguments. */
private val KotlinValue.isOpaque: Boolean
  get() =
    symbol?.isData != true && listOf("java.", "kotlin.").any(className()::startsWith) ||
      className().startsWith(RUNTIME_PREFIX)

/** On the JVM a private class is one of its package, and an internal one is public. */
private fun FirRegularClassSymbol.canBeNamedIn(from: FqName) =
  when (resolvedStatus.visibility) {
    Visibilities.Public,
    Visibilities.Internal -> true
    Visibilities.Local -> false
    else -> classId.packageFqName == from
  }
