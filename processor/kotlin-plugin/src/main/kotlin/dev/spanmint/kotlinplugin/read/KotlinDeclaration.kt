package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.view.AnnotationView
import dev.spanmint.processor.view.DeclarationView
import dev.spanmint.processor.view.DeclaredSpan
import org.jetbrains.kotlin.fir.containingClassLookupTag
import org.jetbrains.kotlin.fir.declarations.FirDeclarationOrigin
import org.jetbrains.kotlin.fir.getContainingClassLookupTag
import org.jetbrains.kotlin.fir.resolve.toClassSymbol
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirAnonymousFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirAnonymousObjectSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirBackingFieldSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassLikeSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirConstructorSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertyAccessorSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirReceiverParameterSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirValueParameterSymbol
import org.jetbrains.kotlin.name.FqName

/** A symbol, as the shared rules see it. */
internal data class KotlinDeclaration(val symbol: FirBasedSymbol<*>) : DeclarationView {
  private val annotations by lazy {
    symbol.resolvedAnnotationsWithArguments.flatMap { KotlinAnnotation.of(this, it) }
  }

  override fun name(): String =
    when (symbol) {
      is FirPropertyAccessorSymbol -> symbol.propertySymbol.name.asString()
      is FirBackingFieldSymbol -> symbol.propertySymbol.name.asString()
      is FirAnonymousFunctionSymbol -> "a lambda"
      is FirAnonymousObjectSymbol -> "object"
      is FirCallableSymbol<*> -> symbol.name.asString()
      is FirClassLikeSymbol<*> -> symbol.name.asString()
      else -> "this"
    }

  override fun describe(): String =
    when (symbol) {
      is FirValueParameterSymbol -> asParameterOf(symbol.containingDeclarationSymbol)
      is FirReceiverParameterSymbol -> asParameterOf(symbol.containingDeclarationSymbol)
      is FirPropertyAccessorSymbol -> symbol.propertySymbol.view.describe()
      is FirBackingFieldSymbol -> symbol.propertySymbol.view.describe()
      is FirAnonymousFunctionSymbol -> name()
      is FirConstructorSymbol -> declaringClass().describe() + parameterList(symbol)
      is FirFunctionSymbol<*> -> qualifiedName() + parameterList(symbol)
      else -> qualifiedName()
    }

  override fun annotations(): List<KotlinAnnotation> = annotations

  /** A top-level function stands for itself. */
  override fun declaringClass(): KotlinDeclaration =
    if (symbol is FirClassLikeSymbol<*>) this else symbol.containingClass?.view ?: this

  fun has(annotation: Class<out Annotation>): Boolean = annotations.any { it.`is`(annotation) }

  private fun qualifiedName() =
    listOfNotNull(symbol.containingClass?.view?.describe(), name()).joinToString(".")

  private fun asParameterOf(function: FirBasedSymbol<*>) =
    "parameter ${name()} of ${function.view.describe()}"

  private fun parameterList(function: FirFunctionSymbol<*>) =
    function.valueParameterSymbols.joinToString(", ", "(", ")") {
      KotlinValue(it.resolvedReturnType, it.moduleData.session).describe()
    }
}

internal val FirBasedSymbol<*>.view: KotlinDeclaration
  get() = KotlinDeclaration(this)

/** The symbol behind a view that the plugin made. */
internal val DeclarationView.symbol: FirBasedSymbol<*>
  get() = (this as KotlinDeclaration).symbol

internal val FirBasedSymbol<*>.isJava: Boolean
  get() = origin is FirDeclarationOrigin.Java || origin == FirDeclarationOrigin.Enhancement

/** Whether one of Spanmint's annotations is on it. This is quick, as it reads no arguments. */
internal val FirBasedSymbol<*>.isAnnotated: Boolean
  get() = resolvedAnnotationClassIds.any { it.packageFqName == ANNOTATIONS }

internal val FirBasedSymbol<*>.hasSpanAnnotation: Boolean
  get() = isAnnotated && DeclaredSpan.on(view).isNotEmpty()

private val ANNOTATIONS = FqName(AnnotationView.PREFIX.removeSuffix("."))

internal val FirBasedSymbol<*>.containingClass: FirClassSymbol<*>?
  get() =
    when (this) {
      is FirCallableSymbol<*> -> containingClassLookupTag()
      is FirClassLikeSymbol<*> -> getContainingClassLookupTag()
      else -> null
    }?.toClassSymbol(moduleData.session)
