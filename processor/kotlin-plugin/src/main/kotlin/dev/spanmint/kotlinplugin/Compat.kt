// What changed its binary shape between the supported compilers, reached by name.
package dev.spanmint.kotlinplugin

import kotlin.reflect.KClass
import org.jetbrains.kotlin.GeneratedDeclarationKey
import org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar.ExtensionStorage
import org.jetbrains.kotlin.fir.declarations.FirFunction
import org.jetbrains.kotlin.fir.extensions.FirExtension
import org.jetbrains.kotlin.fir.java.declarations.FirJavaClass
import org.jetbrains.kotlin.fir.plugin.SimpleFunctionBuildingContext
import org.jetbrains.kotlin.fir.symbols.SymbolInternals
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirRegularClassSymbol
import org.jetbrains.kotlin.fir.types.ConeKotlinType
import org.jetbrains.kotlin.ir.declarations.IrDeclarationOrigin
import org.jetbrains.kotlin.load.java.structure.JavaClass
import org.jetbrains.kotlin.name.Name

/** The companion of [point] describes it, and has another supertype since 2.4. */
internal fun <T : Any> ExtensionStorage.register(point: KClass<T>, extension: T) {
  javaClass.methods
    .single { it.name == "registerExtension" }
    .invoke(this, point.java.getField("Companion").get(null), extension)
}

/** The getters of the origins changed their return type. */
internal fun declarationOrigin(name: String): IrDeclarationOrigin =
  IrDeclarationOrigin.Companion::class.java.getMethod("get$name").invoke(IrDeclarationOrigin)
    as IrDeclarationOrigin

/**
 * The compiler's own view of a Java class, which alone has the components of a record in source.
 */
@OptIn(SymbolInternals::class)
internal val FirRegularClassSymbol.javaView: JavaClass?
  get() = (fir as? FirJavaClass)?.let { JAVA_CLASS.get(it) as JavaClass? }

private val JAVA_CLASS by lazy {
  FirJavaClass::class.java.getDeclaredField("javaClass").apply { isAccessible = true }
}

/** The class of a function, which this returns, was renamed in 2.3. */
internal fun FirExtension.memberFunction(
  owner: FirClassSymbol<*>,
  key: GeneratedDeclarationKey,
  name: Name,
  returns: ConeKotlinType,
  configure: SimpleFunctionBuildingContext.() -> Unit,
): FirNamedFunctionSymbol {
  val create =
    Class.forName(SimpleFunctionBuildingContext::class.java.name + "Kt").methods.single {
      it.name == "createMemberFunction" && ConeKotlinType::class.java in it.parameterTypes
    }
  val function = create.invoke(null, this, owner, key, name, returns, configure) as FirFunction
  return function.symbol as FirNamedFunctionSymbol
}
