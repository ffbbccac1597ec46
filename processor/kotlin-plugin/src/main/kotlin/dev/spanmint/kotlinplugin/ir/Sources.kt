// Where a function finds its Spanmint, short of the enclosing span or scope.
package dev.spanmint.kotlinplugin.ir

import org.jetbrains.kotlin.ir.builders.*
import org.jetbrains.kotlin.ir.declarations.*
import org.jetbrains.kotlin.ir.expressions.IrExpression
import org.jetbrains.kotlin.ir.types.*
import org.jetbrains.kotlin.ir.util.*

/** The nearest parameter or property of that type that is not null, or else null. */
internal fun Code.givenSpanmint(function: IrSimpleFunction): IrExpression {
  val spanmint = classNamed("dev/spanmint/Spanmint")
  val type = spanmint.starProjectedType.makeNullable()

  fun propertiesOf(owner: IrDeclarationContainer, receiver: () -> IrExpression?) =
    owner.declarations
      .filterIsInstance<IrProperty>()
      .filter { it.getter?.nonDispatchParameters.isNullOrEmpty() }
      .filter { (it.getter?.returnType ?: it.backingField?.type)?.classOrNull == spanmint }
      .filter { it.getter != null || !it.isFakeOverride }
      // During construction a lateinit or delegated property throws, and any other may be null.
      .map { catching(type, read(it, receiver())) { irNull() } }

  val functions = generateSequence(function) { it.parent as? IrSimpleFunction }.toList()
  val parameters =
    functions.flatMap { it.nonDispatchParameters }.filter { it.type.classOrNull == spanmint }
  val receivers =
    generateSequence(functions.last().dispatchReceiverParameter) { receiver ->
      receiver.type.classOrNull?.owner?.takeIf { it.isInner }?.parentAsClass?.thisReceiver
    }
  val objects =
    function.parents.filterIsInstance<IrClass>().mapNotNull { owner ->
      if (owner.isObject) owner else owner.companionObject()
    }
  val instances = receivers.associateBy { it.type.classOrFail.owner }
  val candidates =
    parameters.map { irGet(it) } +
      instances.flatMap { (owner, receiver) -> propertiesOf(owner) { irGet(receiver) } } +
      (objects.toSet() - instances.keys).flatMap { propertiesOf(it) { irGetObject(it.symbol) } } +
      propertiesOf(function.file) { null }
  return candidates.reduceRightOrNull { nearer, farther ->
    val held = variable(nearer, type)
    block(type, listOf(held, irIfNull(type, irGet(held), farther, irGet(held))))
  } ?: irNull()
}
