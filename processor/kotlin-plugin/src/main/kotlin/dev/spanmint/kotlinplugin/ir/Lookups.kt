package dev.spanmint.kotlinplugin.ir

import dev.spanmint.kotlinplugin.read.Plan
import org.jetbrains.kotlin.incremental.components.LookupTracker
import org.jetbrains.kotlin.incremental.components.Position
import org.jetbrains.kotlin.incremental.components.ScopeKind
import org.jetbrains.kotlin.ir.declarations.IrFile
import org.jetbrains.kotlin.name.FqName

/** The file now reads members that its source may never name, and must follow their changes. */
internal fun LookupTracker.follow(file: IrFile, plan: Plan) {
  val steps = plan.encoded.flatMap { it.properties } + plan.readings.flatMap { it.steps }
  val names: List<FqName> =
    (plan.encoded.map { it.type } + steps.map { it.owner }).map { it.asSingleFqName() } +
      steps.map { it.owner.asSingleFqName().child(it.name) }
  for (name in names) {
    record(
      file.fileEntry.name,
      Position.NO_POSITION,
      name.parent().asString(),
      ScopeKind.PACKAGE,
      name.shortName().asString(),
    )
  }
}
