package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.model.SpanKind
import dev.spanmint.processor.view.AnnotationView
import dev.spanmint.processor.view.DeclaredSpan
import org.jetbrains.kotlin.descriptors.Visibilities
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.DirectDeclarationsAccess
import org.jetbrains.kotlin.fir.declarations.FirFile
import org.jetbrains.kotlin.fir.extensions.FirDeclarationPredicateRegistrar
import org.jetbrains.kotlin.fir.extensions.FirExtensionSessionComponent
import org.jetbrains.kotlin.fir.extensions.predicate.LookupPredicate
import org.jetbrains.kotlin.fir.extensions.predicateBasedProvider
import org.jetbrains.kotlin.fir.resolve.ScopeSession
import org.jetbrains.kotlin.fir.resolve.providers.firProvider
import org.jetbrains.kotlin.fir.resolve.toClassSymbol
import org.jetbrains.kotlin.fir.scopes.FirTypeScope
import org.jetbrains.kotlin.fir.scopes.unsubstitutedScope
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirVariableSymbol
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name

/** Reads the spans of one module, once for both the checkers and the transform. */
internal class Reader(session: FirSession) : FirExtensionSessionComponent(session) {
  private var scopes = ScopeSession()
  private var classes = HashMap<FirClassSymbol<*>, KotlinClass?>()
  private val files = HashMap<FirFile, List<KotlinMethod>>()
  private val constants = HashMap<FirVariableSymbol<*>, Any?>()

  /** Every declaration of every method with a span. Few builds need it, so it is read on demand. */
  val overridden: Set<FirNamedFunctionSymbol> by lazy {
    session.predicateBasedProvider
      .getSymbolsByPredicate(DECLARES_SPAN)
      .mapNotNull { (it as? FirClassSymbol<*>) ?: it.containingClass }
      .flatMap { classOf(it)?.methods.orEmpty() }
      .flatMapTo(HashSet()) { it.member().declarations }
  }

  override fun FirDeclarationPredicateRegistrar.registerPredicates() = register(DECLARES_SPAN)

  /** Keeps a constant's value, since 2.2 drops its initialiser before plans are asked for. */
  fun keep(constant: FirPropertySymbol) {
    constants[constant] = constant.resolvedInitializer?.evaluated(session)
  }

  fun keptValueOf(constant: FirVariableSymbol<*>): Any? = constants[constant]

  /** Reads classes before their annotations are resolved, and keeps nothing of that for plans. */
  fun <T> provisionally(read: () -> T): T {
    val kept = scopes to classes
    scopes = ScopeSession()
    classes = HashMap()
    try {
      return read()
    } finally {
      scopes = kept.first
      classes = kept.second
    }
  }

  /** The members as a caller sees them, which for Java means with their types resolved. */
  fun scopeOf(type: FirClassSymbol<*>): FirTypeScope =
    type.unsubstitutedScope(session, scopes, true, null)

  /** The class, or null if neither it nor a supertype declares a span. */
  fun classOf(type: FirClassSymbol<*>): KotlinClass? {
    if (type !in classes) {
      // Also ends a cycle of supertypes.
      classes[type] = null
      if (PLATFORM.none(type.classId.packageFqName::startsWith)) {
        val inherited =
          type.resolvedSuperTypes.mapNotNull { it.toClassSymbol(session)?.let(::classOf) }
        if (inherited.isNotEmpty() || type.declaresSpans) {
          classes[type] = KotlinClass(type, inherited, session)
        }
      }
    }
    return classes[type]
  }

  /** The file's top-level functions that have a span. */
  @OptIn(DirectDeclarationsAccess::class)
  fun methodsIn(file: FirFile): List<KotlinMethod> =
    files.getOrPut(file) {
      file.declarations
        .mapNotNull { it.symbol as? FirNamedFunctionSymbol }
        .filter { it.hasSpanAnnotation }
        .map { KotlinMethod(KotlinMember(it), DeclaredSpan.on(it.view), session) }
    }

  /** The functions with a span in the class or file that declares this one. */
  fun methodsBeside(function: FirNamedFunctionSymbol): List<KotlinMethod> =
    when {
      function.rawStatus.visibility == Visibilities.Local -> null
      function.dispatchReceiverType != null -> classAround(function)?.methods
      !function.hasSpanAnnotation -> null
      else -> session.firProvider.getFirCallableContainerFile(function)?.let(::methodsIn)
    }.orEmpty()

  fun classAround(function: FirNamedFunctionSymbol): KotlinClass? =
    function.dispatchReceiverType?.toClassSymbol(session)?.let(::classOf)

  private companion object {
    val PLATFORM = listOf("java", "kotlin").map(Name::identifier)
  }
}

internal val FirSession.reader: Reader by FirSession.sessionComponentAccessor()

/** Whether the class itself declares a span, on the class or on a function. */
internal val FirClassSymbol<*>.declaresSpans: Boolean
  get() = hasSpanAnnotation || declared.any { it is FirNamedFunctionSymbol && it.hasSpanAnnotation }

/** Matches a class or function with a span annotation, also under its alias. */
internal val DECLARES_SPAN = LookupPredicate.create {
  val names = SpanKind.entries.map { AnnotationView.PREFIX + it.annotation() }
  annotated((names + "dev.spanmint.kotlin.Workflow").map(::FqName))
}
