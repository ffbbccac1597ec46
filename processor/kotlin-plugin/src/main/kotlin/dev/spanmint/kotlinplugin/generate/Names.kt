package dev.spanmint.kotlinplugin.generate

import com.palantir.javapoet.ClassName
import dev.spanmint.kotlinplugin.check.IS_SET
import dev.spanmint.kotlinplugin.read.DECLARES_SPAN
import dev.spanmint.processor.check.KeyCalls
import dev.spanmint.processor.model.GeneratedNames
import dev.spanmint.processor.model.Library
import org.jetbrains.kotlin.descriptors.Visibilities
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.FirFile
import org.jetbrains.kotlin.fir.extensions.predicate.LookupPredicate
import org.jetbrains.kotlin.fir.extensions.predicateBasedProvider
import org.jetbrains.kotlin.fir.java.javaSymbolProvider
import org.jetbrains.kotlin.fir.resolve.providers.dependenciesSymbolProvider
import org.jetbrains.kotlin.fir.resolve.providers.firProvider
import org.jetbrains.kotlin.fir.resolve.providers.symbolProvider
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name

/** The class that the processor would generate for a type. */
internal fun generatedClassId(origin: ClassId, which: (GeneratedNames) -> ClassName): ClassId {
  val names = origin.relativeClassName.pathSegments().map(Name::asString)
  val type = ClassName.get(origin.packageFqName.asString(), names[0], *names.drop(1).toTypedArray())
  return ClassId(origin.packageFqName, Name.identifier(which(GeneratedNames.of(type)).simpleName()))
}

/** A class among the module's Java sources, which include what kapt has generated. */
internal fun FirSession.javaSourceClass(id: ClassId): FirClassSymbol<*>? =
  javaSymbolProvider?.getClassLikeSymbolByClassId(id)

/** The class of a qualified name, which does not say where the package ends. */
internal fun FirSession.classNamed(name: String): FirClassSymbol<*>? {
  if (name.isEmpty()) return null
  val parts = name.split('.')
  return parts.indices.reversed().firstNotNullOfOrNull { end ->
    val id =
      ClassId(FqName.fromSegments(parts.take(end)), FqName.fromSegments(parts.drop(end)), false)
    symbolProvider.getClassLikeSymbolByClassId(id) as? FirClassSymbol<*>
  }
}

/** Whether a top-level class is on the class path. */
internal fun FirSession.hasDependency(name: String): Boolean =
  dependenciesSymbolProvider.getClassLikeSymbolByClassId(ClassId.topLevel(FqName(name))) != null

/** Whether a source has the name. A class file does not count: it may be from our last build. */
internal fun FirSession.hasSource(id: ClassId): Boolean =
  firProvider.getFirClassifierByFqName(id) != null || javaSourceClass(id) != null

/** Whether other modules can name the class. Its status need not be resolved yet. */
internal fun FirClassSymbol<*>.isPublic(session: FirSession): Boolean =
  generateSequence(classId) { it.outerClassId }
    .map { session.firProvider.getFirClassifierByFqName(it)?.status?.visibility }
    .all { it == Visibilities.Public || it == Visibilities.Unknown }

/** The classes that the module's Kotlin types ask for, whether or not their names are free. */
internal fun wantedClasses(session: FirSession): List<ClassKey> {
  fun typesWith(annotation: LookupPredicate): List<Pair<FirClassSymbol<*>, FirFile>> =
    session.predicateBasedProvider
      .getSymbolsByPredicate(annotation)
      .mapNotNull {
        (it as? FirClassSymbol<*>)?.classId ?: (it as? FirNamedFunctionSymbol)?.callableId?.classId
      }
      .distinct()
      .mapNotNull { id ->
        // Neither finds a local class.
        val type = session.firProvider.getFirClassifierByFqName(id)?.symbol as? FirClassSymbol<*>
        type?.let { it to session.firProvider.getFirClassifierContainerFile(id) }
      }
  val sets = if (session.hasDependency(KeyCalls.ATTRIBUTE_KEY)) typesWith(IS_SET) else listOf()
  val traced =
    if (session.hasDependency(Library.RUNTIME.className())) typesWith(DECLARES_SPAN) else listOf()
  return sets.map { (type, file) -> SetKey(type, file) } +
    traced.flatMap { (type, file) ->
      listOf(AttributesKey(type, file), SpansKey(type, file))
    }
}
