// Code that reads the user's values, for content and for attributes.
package dev.spanmint.kotlinplugin.ir

import dev.spanmint.kotlinplugin.declarationOrigin
import dev.spanmint.kotlinplugin.read.Plan
import org.jetbrains.kotlin.descriptors.InlineClassRepresentation
import org.jetbrains.kotlin.ir.builders.*
import org.jetbrains.kotlin.ir.builders.declarations.buildField
import org.jetbrains.kotlin.ir.declarations.IrClass
import org.jetbrains.kotlin.ir.declarations.IrTypeParameter
import org.jetbrains.kotlin.ir.expressions.IrExpression
import org.jetbrains.kotlin.ir.types.*
import org.jetbrains.kotlin.ir.util.*

private const val FIELDS = "dev/spanmint/content/Fields"
private const val MOST_FIELDS_AT_ONCE = 5

/** The JSON object with these members. */
internal fun Code.fields(members: List<Pair<String, IrExpression>>): IrExpression {
  if (members.size <= MOST_FIELDS_AT_ONCE) {
    val arguments = members.flatMap { (name, value) -> listOf(text(name), value) }
    return static(FIELDS, "of", *arguments.toTypedArray())
  }
  return members
    .fold(static(FIELDS, "builder")) { builder, (name, value) ->
      builder.call("add", text(name), value)
    }
    .call("build")
}

/** Opens these classes by one level, and leaves recursion and limits to the runtime. */
internal fun Code.encoder(classes: List<Plan.Encoded>): IrExpression =
  switching(
    classes.mapNotNull { (id, properties) ->
      val type = plugin.referenceClass(id)?.owner ?: return@mapNotNull null
      type to
        { value: () -> IrExpression ->
          when {
            !type.isValue -> fields(properties.map { it.name.asString() to take(it, value()) })
            type.isKotlins -> spelledOut(type, value())
            else -> optional(unboxed(type, value()))
          }
        }
    }
  ) ?: irNull()

/** Opens the value classes that occur in these types, or is null if none does. */
internal fun Code.unboxer(types: List<IrType>): IrExpression? {
  val seen = mutableSetOf<Any>()
  fun visit(type: IrType) {
    (type as? IrSimpleType)?.arguments?.forEach { it.typeOrNull?.let(::visit) }
    when (val declared = type.classifierOrNull?.owner?.takeIf(seen::add)) {
      is IrTypeParameter -> declared.superTypes.forEach(::visit)
      is IrClass -> declared.wrapped?.underlyingType?.let(::visit)
    }
  }
  types.forEach(::visit)
  val boxes =
    seen.filterIsInstance<IrClass>().filter {
      it.wrapped != null && !it.isKotlins
    }
  return switching(boxes.map { box -> box to { value -> optional(unboxed(box, value())) } })
}

/** What the steps lead to, or null if any gives null. */
internal fun Code.follow(start: IrExpression, steps: List<Plan.Step>): IrExpression =
  steps.fold(start) { reached, step -> ifPresent(reached, anything) { take(step, it) } }

internal fun Code.typeOf(step: Plan.Step): IrType =
  ownerOf(step).run {
    function(step)?.returnType ?: property(step)?.run { getter?.returnType ?: backingField?.type }
  } ?: anything

private fun Code.take(step: Plan.Step, value: IrExpression): IrExpression {
  val owner = ownerOf(step)
  val receiver = irImplicitCast(value, owner.symbol.starProjectedType)
  if (step.kind == Plan.Step.Kind.OPTIONAL) return receiver.call("orElse", irNull())
  return owner.function(step)?.let { call(it, listOf(receiver)) }
    ?: read(checkNotNull(owner.property(step)) { "${step.owner} has no ${step.name}" }, receiver)
}

private fun Code.ownerOf(step: Plan.Step): IrClass =
  checkNotNull(plugin.referenceClass(step.owner)) { "${step.owner} was not found" }.owner

private fun IrClass.function(step: Plan.Step) =
  functions
    .takeIf { step.kind == Plan.Step.Kind.FUNCTION }
    ?.find { it.name == step.name && it.nonDispatchParameters.isEmpty() }

private fun IrClass.property(step: Plan.Step) =
  (listOf(this) + getAllSuperclasses())
    .flatMap { it.properties }
    .find {
      it.name == step.name &&
        (it.getter?.nonDispatchParameters?.isEmpty() ?: (it.backingField != null))
    }

private fun Code.unboxed(box: IrClass, value: IrExpression): IrExpression {
  val receiver = irImplicitCast(value, box.symbol.starProjectedType)
  val content = checkNotNull(box.wrapped)
  // The property may be private. The compiler unboxes wherever a field of its name is read.
  val field =
    plugin.irFactory.buildField {
      origin = declarationOrigin("PROPERTY_BACKING_FIELD")
      name = content.underlyingPropertyName
      type = erased(content.underlyingType)
    }
  field.parent = box
  return irGetField(receiver, field)
}

/** An unsigned number or a duration, whose field holds it in an encoded form. */
private fun Code.spelledOut(type: IrClass, value: IrExpression): IrExpression {
  val text = irImplicitCast(value, plugin.irBuiltIns.anyType).call("toString")
  if (!type.defaultType.isUnsignedType()) return text
  return call(
    topLevel("kotlin.text", "toBigInteger").single { it.parameters.size == 1 },
    listOf(text),
  )
}

private val IrClass.wrapped: InlineClassRepresentation<IrSimpleType>?
  get() = valueClassRepresentation as? InlineClassRepresentation

private val IrClass.isKotlins: Boolean
  get() = kotlinFqName.asString().startsWith("kotlin.")

/** An encoder's null means that it does not know the class. */
private fun Code.optional(value: IrExpression) = static("java/util/Optional", "ofNullable", value)

private fun Code.switching(
  cases: List<Pair<IrClass, (value: () -> IrExpression) -> IrExpression>>
): IrExpression? {
  if (cases.isEmpty()) return null
  return implementation("dev/spanmint/content/Encoder", 1) { (value) ->
    val branches = cases.map { (type, open) ->
      irBranch(irIs(irGet(value), type.symbol.starProjectedType), open { irGet(value) })
    }
    irWhen(anything, branches + irElseBranch(irNull()))
  }
}
