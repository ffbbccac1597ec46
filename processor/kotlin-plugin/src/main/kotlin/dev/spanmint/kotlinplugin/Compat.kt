// What changed its binary shape between the supported compilers, reached by name.
package dev.spanmint.kotlinplugin

import kotlin.reflect.KClass
import org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar.ExtensionStorage
import org.jetbrains.kotlin.ir.declarations.IrDeclarationOrigin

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
