package dev.spanmint.kotlinplugin.read

import dev.spanmint.annotations.Redact
import dev.spanmint.kotlinplugin.javaView
import org.jetbrains.kotlin.descriptors.Visibilities
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.DirectDeclarationsAccess
import org.jetbrains.kotlin.fir.declarations.utils.isData
import org.jetbrains.kotlin.fir.declarations.utils.isInlineOrValue
import org.jetbrains.kotlin.fir.moduleData
import org.jetbrains.kotlin.fir.scopes.FirTypeScope
import org.jetbrains.kotlin.fir.scopes.getFunctions
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirConstructorSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirFieldSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirRegularClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirValueParameterSymbol
import org.jetbrains.kotlin.fir.types.ConeKotlinType
import org.jetbrains.kotlin.load.java.structure.JavaClass
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name
import org.jetbrains.kotlin.name.StandardClassIds

/**
 * A constructor property of a data class, or a component of a record.
 *
 * @property declarations all places where an annotation of it may stand
 */
internal class Part(
  val accessor: FirCallableSymbol<*>,
  val declarations: List<KotlinDeclaration>,
  val hasDefault: Boolean = false,
  isRedactedComponent: Boolean = false,
) {
  val name: Name = accessor.name
  val type: ConeKotlinType = accessor.resolvedReturnType
  val isRedacted: Boolean = isRedactedComponent || declarations.any { it.has(Redact::class.java) }
}

/** The parts of a class that is nothing but its parts, or null for any other class. */
internal fun FirRegularClassSymbol.parts(session: FirSession): List<Part>? =
  if (isData) properties()
  else javaView?.takeIf { it.isRecord }?.let { components(it, session.reader.scopeOf(this)) }

/** Whether it is a value class whose content is neither private nor redacted. */
internal fun FirRegularClassSymbol.showsWhatItWraps(session: FirSession): Boolean =
  classId in StandardClassIds.unsignedTypes ||
    classId == ClassId.fromString("kotlin/time/Duration") ||
    isInlineOrValue &&
      properties().singleOrNull()?.run { !isRedacted && accessor.isVisibleIn(session) } == true

@OptIn(DirectDeclarationsAccess::class)
internal val FirClassSymbol<*>.declared: List<FirBasedSymbol<*>>
  get() = declarationSymbols

internal val FirClassSymbol<*>.primaryParameters: List<FirValueParameterSymbol>
  get() =
    declared
      .filterIsInstance<FirConstructorSymbol>()
      .find { it.isPrimary }
      ?.valueParameterSymbols
      .orEmpty()

/** Whether the code that the plugin adds to the session's module can call it. */
internal fun FirCallableSymbol<*>.isVisibleIn(session: FirSession): Boolean =
  when (resolvedStatus.visibility) {
    Visibilities.Public -> true
    Visibilities.Internal -> moduleData == session.moduleData
    else -> false
  }

/** The property and each declaration that a use-site target can name. */
internal val FirPropertySymbol.targets: List<FirBasedSymbol<*>>
  get() =
    listOfNotNull(this, backingFieldSymbol, getterSymbol, setterSymbol) +
      setterSymbol?.valueParameterSymbols.orEmpty()

private fun FirRegularClassSymbol.properties(): List<Part> {
  val properties = declared.filterIsInstance<FirPropertySymbol>()
  return primaryParameters.mapNotNull { parameter ->
    properties
      .find { it.name == parameter.name && it.receiverParameterSymbol == null }
      ?.let {
        Part(it, (it.targets + parameter).map(::KotlinDeclaration), parameter.hasDefaultValue)
      }
  }
}

private fun FirRegularClassSymbol.components(record: JavaClass, scope: FirTypeScope): List<Part> =
  record.recordComponents.mapNotNull { component ->
    val accessor = scope.getFunctions(component.name).find { it.valueParameterSymbols.isEmpty() }
    val fields = declared.filter { it is FirFieldSymbol && it.name == component.name }
    // javac copies a component's annotations to its members, but in source they are not there yet.
    val isRedacted =
      component.isFromSource && component.findAnnotation(FqName(Redact::class.java.name)) != null
    accessor?.let { Part(it, (fields + it).map(::KotlinDeclaration), false, isRedacted) }
  }
