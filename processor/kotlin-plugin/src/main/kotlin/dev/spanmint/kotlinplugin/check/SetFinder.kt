package dev.spanmint.kotlinplugin.check

import dev.spanmint.kotlinplugin.SourceRoots
import dev.spanmint.kotlinplugin.generate.classNamed
import dev.spanmint.kotlinplugin.generate.javaSourceClass
import dev.spanmint.processor.check.DeclaredSet
import dev.spanmint.processor.check.SetEntries
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.extensions.predicateBasedProvider
import org.jetbrains.kotlin.fir.java.javaSymbolProvider
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name

/** Finds the `@AttributeSet`s that a Kotlin compilation can see. */
internal class SetFinder(private val session: FirSession, private val sources: SourceRoots) {
  /** Those in the module's sources, Kotlin or Java. */
  fun inSources(): List<DeclaredSet> {
    val kotlin = session.predicateBasedProvider.getSymbolsByPredicate(IS_SET)
    return (kotlin.filterIsInstance<FirClassSymbol<*>>() + javaCandidates()).mapNotNull {
      it.declaredSet(session)
    }
  }

  /** Those of a namespace in libraries, and in what an incremental build does not compile again. */
  fun inIndex(namespace: String): List<DeclaredSet> {
    // This provider's names are those of the whole class path.
    val names = session.javaSymbolProvider?.symbolNamesProvider
    val entries =
      names?.getTopLevelClassifierNamesInPackage(FqName(SetEntries.packageOf(namespace)))
    return entries.orEmpty().map(Name::asString).sorted().flatMap(SetEntries::setsOf).mapNotNull {
      session.classNamed(it)?.declaredSet(session)
    }
  }

  /** The compiler parses a Java file only when it is asked for a class of it by name. */
  private fun javaCandidates(): List<FirClassSymbol<*>> =
    sources.javaFiles.flatMap { file ->
      val text = file.readText()
      if (ATTRIBUTE_SET.shortClassName.asString() in text) classesIn(text) else listOf()
    }

  private fun classesIn(java: String): List<FirClassSymbol<*>> {
    val home = FqName(PACKAGE.find(java)?.groupValues?.get(1).orEmpty())
    val names = TYPE.findAll(java).map { Name.identifier(it.groupValues[1]) }.toSet()
    fun withNested(id: ClassId): List<FirClassSymbol<*>> {
      val found = session.javaSourceClass(id) ?: return listOf()
      return listOf(found) + names.flatMap { withNested(id.createNestedClassId(it)) }
    }
    return names.flatMap { withNested(ClassId(home, it)) }
  }

  private companion object {
    val PACKAGE = Regex("""^\s*package\s+([^\s;]+)\s*;""", RegexOption.MULTILINE)
    val TYPE = Regex("""\b(?:class|interface|record|enum)\s+(\p{javaJavaIdentifierPart}+)""")
  }
}
