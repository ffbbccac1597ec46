// What a generated declaration carries from the compiler's front end to its back end.
package dev.spanmint.kotlinplugin.generate

import com.palantir.javapoet.ClassName
import dev.spanmint.processor.conventions.KeyType
import dev.spanmint.processor.model.GeneratedNames
import dev.spanmint.processor.model.SpanKind
import org.jetbrains.kotlin.GeneratedDeclarationKey
import org.jetbrains.kotlin.fir.declarations.FirDeclarationOrigin
import org.jetbrains.kotlin.fir.declarations.FirFile
import org.jetbrains.kotlin.fir.symbols.FirBasedSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirVariableSymbol
import org.jetbrains.kotlin.ir.declarations.IrDeclaration
import org.jetbrains.kotlin.ir.declarations.IrDeclarationOrigin
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.Name

/** A class that is generated for [origin], which stands in [file]. */
internal sealed class ClassKey(
  val origin: FirClassSymbol<*>,
  val file: FirFile,
  name: (GeneratedNames) -> ClassName,
) : GeneratedDeclarationKey() {
  val id: ClassId = generatedClassId(origin.classId, name)
}

/** `AcmeAttributes`, for an `@AttributeSet`. */
internal class SetKey(origin: FirClassSymbol<*>, file: FirFile) :
  ClassKey(origin, file, GeneratedNames::attributes)

/** `FooAttributes`, for a type that declares spans. */
internal class AttributesKey(origin: FirClassSymbol<*>, file: FirFile) :
  ClassKey(origin, file, GeneratedNames::attributes)

/** `FooSpans`, for a type that declares spans. */
internal class SpansKey(origin: FirClassSymbol<*>, file: FirFile) :
  ClassKey(origin, file, GeneratedNames::spans)

/** The companion of a `FooSpans`, and its list of tools. */
internal class ToolsKey(val spans: SpansKey) : GeneratedDeclarationKey()

/** The helper of a [function] as its class sees it, whose calls run [declaration]. */
internal class HelperKey(
  val name: Name,
  val kind: SpanKind,
  val function: FirNamedFunctionSymbol,
  val declaration: FirNamedFunctionSymbol,
) : GeneratedDeclarationKey()

/** A constant. Its key may be asked for only once annotations' arguments are resolved. */
internal class ConstantKey(val type: KeyType, key: () -> String?) : GeneratedDeclarationKey() {
  val key: String? by lazy(key)
}

internal val FirBasedSymbol<*>.pluginKey: GeneratedDeclarationKey?
  get() = (origin as? FirDeclarationOrigin.Plugin)?.key

internal val IrDeclaration.pluginKey: GeneratedDeclarationKey?
  get() = (origin as? IrDeclarationOrigin.GeneratedByPlugin)?.pluginKey

/** The key of a constant that is generated in this compilation. */
internal val FirVariableSymbol<*>.generatedKey: String?
  get() = (pluginKey as? ConstantKey)?.key
