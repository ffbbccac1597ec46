package dev.spanmint.kotlinplugin.generate

import dev.spanmint.kotlinplugin.check.IS_SET
import dev.spanmint.kotlinplugin.read.DECLARES_SPAN
import org.jetbrains.kotlin.descriptors.ClassKind
import org.jetbrains.kotlin.descriptors.Visibilities
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.extensions.ExperimentalTopLevelDeclarationsGenerationApi
import org.jetbrains.kotlin.fir.extensions.FirDeclarationGenerationExtension
import org.jetbrains.kotlin.fir.extensions.FirDeclarationPredicateRegistrar
import org.jetbrains.kotlin.fir.extensions.MemberGenerationContext
import org.jetbrains.kotlin.fir.extensions.NestedClassGenerationContext
import org.jetbrains.kotlin.fir.plugin.createCompanionObject
import org.jetbrains.kotlin.fir.plugin.createConstructor
import org.jetbrains.kotlin.fir.plugin.createDefaultPrivateConstructor
import org.jetbrains.kotlin.fir.plugin.createTopLevelClass
import org.jetbrains.kotlin.fir.symbols.impl.FirClassLikeSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirConstructorSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.name.CallableId
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.Name
import org.jetbrains.kotlin.name.SpecialNames

/** Declares the classes that the processor would write for the module's Kotlin types. */
@OptIn(ExperimentalTopLevelDeclarationsGenerationApi::class)
internal class ClassGeneration(session: FirSession) : FirDeclarationGenerationExtension(session) {
  private val classes: Map<ClassId, ClassKey> by lazy {
    wantedClasses(session)
      .distinctBy { it.id }
      .filterNot { session.hasSource(it.id) }
      .associateBy { it.id }
  }
  private val read = HashMap<ClassKey, Members>()

  override fun FirDeclarationPredicateRegistrar.registerPredicates() {
    register(IS_SET, DECLARES_SPAN)
  }

  override fun getTopLevelClassIds(): Set<ClassId> = classes.keys

  override fun generateTopLevelClassLikeDeclaration(classId: ClassId): FirClassLikeSymbol<*>? {
    val key = classes[classId] ?: return null
    val kind = if (key is SpansKey) ClassKind.CLASS else ClassKind.OBJECT
    val visible = if (key.origin.isPublic(session)) Visibilities.Public else Visibilities.Internal
    return createTopLevelClass(classId, key, kind) { visibility = visible }.symbol
  }

  // Nested classes are asked for before it can be known whether there are tools.
  override fun getNestedClassifiersNames(
    classSymbol: FirClassSymbol<*>,
    context: NestedClassGenerationContext,
  ): Set<Name> =
    if (classSymbol.pluginKey is SpansKey) setOf(SpecialNames.DEFAULT_NAME_FOR_COMPANION_OBJECT)
    else setOf()

  override fun generateNestedClassLikeDeclaration(
    owner: FirClassSymbol<*>,
    name: Name,
    context: NestedClassGenerationContext,
  ): FirClassLikeSymbol<*>? =
    (owner.pluginKey as? SpansKey)?.let { createCompanionObject(owner, ToolsKey(it)).symbol }

  override fun getCallableNamesForClass(
    classSymbol: FirClassSymbol<*>,
    context: MemberGenerationContext,
  ): Set<Name> =
    when (val key = classSymbol.pluginKey) {
      is ClassKey ->
        key.members.run { constants.keys + helpers.map { it.name } } + SpecialNames.INIT
      is ToolsKey ->
        setOfNotNull(TOOL_DEFINITIONS.takeIf { key.spans.members.hasTools }, SpecialNames.INIT)
      else -> setOf()
    }

  override fun generateConstructors(context: MemberGenerationContext): List<FirConstructorSymbol> =
    when (val key = context.owner.pluginKey) {
      is SpansKey ->
        listOf(
          createConstructor(context.owner, key, true, true) {
              valueParameter(Name.identifier("spanmint"), typeNamed("dev.spanmint.Spanmint"))
            }
            .symbol
        )
      is ClassKey,
      is ToolsKey -> listOf(createDefaultPrivateConstructor(context.owner, key).symbol)
      else -> listOf()
    }

  override fun generateFunctions(
    callableId: CallableId,
    context: MemberGenerationContext?,
  ): List<FirNamedFunctionSymbol> {
    val key = context?.owner?.pluginKey as? SpansKey ?: return listOf()
    return key.members.helpers
      .filter { it.name == callableId.callableName }
      .map { helperFunction(context.owner, it) }
  }

  override fun generateProperties(
    callableId: CallableId,
    context: MemberGenerationContext?,
  ): List<FirPropertySymbol> {
    val name = callableId.callableName
    return listOfNotNull(
      when (val key = context?.owner?.pluginKey) {
        is ClassKey ->
          key.members.constants[name]?.let {
            staticField(context.owner, it, name, it.type.keyType())
          }
        is ToolsKey if name == TOOL_DEFINITIONS -> {
          val definition = typeNamed("dev.spanmint.content.ToolDefinition")
          staticField(context.owner, key, name, typeNamed("kotlin.collections.List", definition))
        }
        else -> null
      }
    )
  }

  private val ClassKey.members: Members
    get() = read.getOrPut(this) { membersOf(this, session) }

  private companion object {
    val TOOL_DEFINITIONS = Name.identifier("TOOL_DEFINITIONS")
  }
}
