package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.check.ValueTypes
import dev.spanmint.processor.conventions.KeyType
import dev.spanmint.processor.view.AnnotationView
import dev.spanmint.processor.view.ValueView
import java.util.Optional
import kotlin.jvm.optionals.getOrNull
import org.jetbrains.kotlin.builtins.jvm.JavaToKotlinClassMap
import org.jetbrains.kotlin.descriptors.ClassKind
import org.jetbrains.kotlin.descriptors.Modality
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.getSealedClassInheritors
import org.jetbrains.kotlin.fir.declarations.utils.isInlineOrValue
import org.jetbrains.kotlin.fir.resolve.defaultType
import org.jetbrains.kotlin.fir.resolve.fullyExpandedType
import org.jetbrains.kotlin.fir.resolve.providers.symbolProvider
import org.jetbrains.kotlin.fir.resolve.substitution.substitutorByMap
import org.jetbrains.kotlin.fir.resolve.toRegularClassSymbol
import org.jetbrains.kotlin.fir.symbols.SymbolInternals
import org.jetbrains.kotlin.fir.symbols.impl.FirEnumEntrySymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirRegularClassSymbol
import org.jetbrains.kotlin.fir.types.ConeClassLikeType
import org.jetbrains.kotlin.fir.types.ConeDefinitelyNotNullType
import org.jetbrains.kotlin.fir.types.ConeIntersectionType
import org.jetbrains.kotlin.fir.types.ConeKotlinType
import org.jetbrains.kotlin.fir.types.ConeTypeParameterType
import org.jetbrains.kotlin.fir.types.constructClassLikeType
import org.jetbrains.kotlin.fir.types.isMarkedNullable
import org.jetbrains.kotlin.fir.types.lowerBoundIfFlexible
import org.jetbrains.kotlin.fir.types.type
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.StandardClassIds

/** A type, as the shared rules see it. Its classes go by their names in Java. */
internal class KotlinValue(private val written: ConeKotlinType, val session: FirSession) :
  ValueView {
  private val type: ConeClassLikeType? = boundsOf(written).firstOrNull()

  val symbol: FirRegularClassSymbol? = type?.toRegularClassSymbol(session)

  val isNullable: Boolean
    get() = written.fullyExpandedType(session).isMarkedNullable

  /** Whether it is a type parameter, whose bound may name it again. */
  val isVariable: Boolean
    get() = written.lowerBoundIfFlexible() !is ConeClassLikeType

  /** Its type arguments, with `Any?` for a star. */
  val arguments: List<KotlinValue>
    get() = type?.typeArguments.orEmpty().map { view(it.type ?: anything) }

  /** Itself and all that it extends, nearest first, with their type arguments filled in. */
  val supertypes: Map<String, KotlinValue> by lazy {
    val found = LinkedHashMap<String, KotlinValue>()
    val pending = ArrayDeque(boundsOf(written).map(::view))
    while (pending.isNotEmpty()) {
      val next = pending.removeFirst()
      if (found.putIfAbsent(next.className(), next) == null) {
        next.symbol?.resolvedSuperTypes?.mapTo(pending, next::member)
      }
    }
    found
  }

  /** What a value class of the user's wraps. Those of Kotlin itself keep it in an encoded form. */
  val wrapped: KotlinValue?
    get() =
      symbol
        ?.takeIf { it.isInlineOrValue && !className().startsWith("kotlin.") }
        ?.let { it.primaryParameters.singleOrNull() }
        ?.let { member(it.resolvedReturnType) }

  /** What is left when all value classes around it are taken off. */
  val unwrapped: KotlinValue
    get() = generateSequence(this) { it.wrapped }.take(MOST_WRAPPINGS).last()

  /** A type that one of its class's members is written with, as it is in this type. */
  fun member(declared: ConeKotlinType): KotlinValue {
    val actual = symbol?.typeParameterSymbols.orEmpty().zip(arguments.map { it.written })
    return view(substitutorByMap(actual.toMap(), session, true).substituteOrSelf(declared))
  }

  override fun className(): String {
    val id = type?.lookupTag?.classId ?: return ""
    return (JavaToKotlinClassMap.mapKotlinToJava(id.asSingleFqName().toUnsafe()) ?: id)
      .asFqNameString()
  }

  override fun describe(): String {
    val bare = written.lowerBoundIfFlexible()
    if (bare is ConeTypeParameterType) return bare.lookupTag.name.asString()
    val list =
      if (arguments.isEmpty()) "" else arguments.joinToString(", ", "<", ">") { it.describe() }
    return "${type?.lookupTag?.name ?: "Any"}$list${if (isNullable) "?" else ""}"
  }

  override fun keyType(): Optional<KeyType> = Optional.ofNullable(unwrapped.heldType())

  override fun isBytes(): Boolean = className() == "kotlin.ByteArray"

  override fun arrayElement(): Optional<ValueView> = Optional.ofNullable(element)

  override fun argumentOf(className: String, index: Int): Optional<ValueView> =
    Optional.ofNullable(argument(className, index))

  override fun constants(): Optional<List<String>> =
    Optional.ofNullable(
      symbol
        ?.takeIf { it.classKind == ClassKind.ENUM_CLASS }
        ?.let { it.declared.filterIsInstance<FirEnumEntrySymbol>() }
        ?.map { it.name.asString() }
    )

  override fun parts(): Optional<List<ValueView.Slot>> =
    Optional.ofNullable(
      symbol
        ?.parts(session)
        ?.filter { it.accessor.isVisibleIn(session) }
        ?.map { part ->
          val annotations = part.declarations.flatMap { it.annotations() }
          member(part.type).slot(part.name.asString(), part.hasDefault, annotations)
        }
    )

  @OptIn(SymbolInternals::class)
  override fun cases(): List<KotlinValue> =
    symbol
      ?.takeIf { it.resolvedStatus.modality == Modality.SEALED }
      ?.fir
      ?.getSealedClassInheritors(session)
      .orEmpty()
      .mapNotNull { session.symbolProvider.getClassLikeSymbolByClassId(it) }
      .map { view(it.defaultType()) }

  override fun identity(): Any {
    val inside = if (isVariable) listOf() else arguments.map { it.identity() }
    return listOf(className(), describe().removeSuffix("?"), inside)
  }

  /** It, as a member of a JSON object. */
  fun slot(name: String, hasDefault: Boolean, annotations: List<AnnotationView>): ValueView.Slot =
    ValueView.Slot(name, unwrapped, hasDefault || isNullable, annotations)

  fun argument(className: String, index: Int = 0): KotlinValue? =
    supertypes[className]?.let { it.arguments.getOrNull(index) ?: view(anything) }

  fun view(other: ConeKotlinType): KotlinValue = KotlinValue(other, session)

  fun view(other: ClassId): KotlinValue = view(other.constructClassLikeType(arrayOf(), false))

  private val anything
    get() = session.builtinTypes.nullableAnyType.coneType

  private val element: KotlinValue?
    get() =
      if (className() == "kotlin.Array") arguments.singleOrNull()
      else StandardClassIds.elementTypeByPrimitiveArrayType[type?.lookupTag?.classId]?.let(::view)

  private fun heldType(): KeyType? =
    when (className()) {
      "java.util.Optional" -> arguments.singleOrNull()?.heldType()
      "java.util.OptionalInt",
      "java.util.OptionalLong" -> KeyType.LONG
      "java.util.OptionalDouble" -> KeyType.DOUBLE
      else ->
        scalarType()
          ?: (element ?: argument("java.util.Collection"))?.unwrapped?.scalarType()?.let {
            KeyType.valueOf("${it.name}_ARRAY")
          }
    }

  private fun scalarType() =
    supertypes.keys.firstNotNullOfOrNull { ValueTypes.ofClass(it).getOrNull() }

  private fun boundsOf(type: ConeKotlinType): List<ConeClassLikeType> =
    when (val bare = type.fullyExpandedType(session).lowerBoundIfFlexible()) {
      is ConeClassLikeType -> listOf(bare)
      is ConeDefinitelyNotNullType -> boundsOf(bare.original)
      is ConeIntersectionType -> bare.intersectedTypes.flatMap(::boundsOf)
      is ConeTypeParameterType ->
        bare.lookupTag.typeParameterSymbol.resolvedBounds.flatMap { boundsOf(it.coneType) }
      else -> listOf()
    }

  private companion object {
    /** A value class that wraps itself is an error, but is checked all the same. */
    const val MOST_WRAPPINGS = 16
  }
}
