package dev.spanmint.kotlinplugin.ir

import dev.spanmint.kotlinplugin.declarationOrigin
import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext
import org.jetbrains.kotlin.descriptors.DescriptorVisibilities
import org.jetbrains.kotlin.ir.IrStatement
import org.jetbrains.kotlin.ir.builders.*
import org.jetbrains.kotlin.ir.builders.declarations.*
import org.jetbrains.kotlin.ir.declarations.*
import org.jetbrains.kotlin.ir.expressions.*
import org.jetbrains.kotlin.ir.expressions.impl.*
import org.jetbrains.kotlin.ir.symbols.IrClassSymbol
import org.jetbrains.kotlin.ir.types.*
import org.jetbrains.kotlin.ir.util.constructors
import org.jetbrains.kotlin.ir.util.functions
import org.jetbrains.kotlin.ir.util.nonDispatchParameters
import org.jetbrains.kotlin.name.CallableId
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name
import org.jetbrains.kotlin.name.SpecialNames

/**
 * Writes expressions at the line where a function's body starts. Classes are named as in
 * `java/util/Map.Entry`. What it declares has its parent once the whole body has been patched.
 */
internal class Code(val plugin: IrPluginContext, private val function: IrSimpleFunction) :
  IrBuilderWithScope(
    plugin,
    Scope(function.symbol),
    checkNotNull(function.body).startOffset,
    checkNotNull(function.body).startOffset,
  ) {
  val anything: IrType = plugin.irBuiltIns.anyNType
  val unit: IrType = plugin.irBuiltIns.unitType

  fun classNamed(name: String): IrClassSymbol =
    checkNotNull(plugin.referenceClass(ClassId.fromString(name))) {
      "Tracing ${function.name} needs $name on the class path."
    }

  fun text(value: String?): IrExpression = if (value == null) irNull() else irString(value)

  fun new(type: String, vararg arguments: IrExpression): IrExpression {
    val constructor =
      classNamed(type).owner.constructors.single { it.parameters.size == arguments.size }
    return irCallConstructor(constructor.symbol, listOf()).apply {
      arguments.forEachIndexed { index, argument -> this.arguments[index] = argument }
    }
  }

  /** Calls a static method, or a function of an `object`. */
  fun static(type: String, name: String, vararg arguments: IrExpression): IrExpression {
    val owner = classNamed(type)
    val callee = owner.method(name, arguments)
    val receiver = callee.dispatchReceiverParameter?.let { irGetObject(owner) }
    return call(callee, listOfNotNull(receiver) + arguments)
  }

  fun IrExpression.call(name: String, vararg arguments: IrExpression): IrExpression =
    call(type.classOrFail.method(name, arguments), listOf(this) + arguments)

  fun call(
    callee: IrSimpleFunction,
    arguments: List<IrExpression>,
    type: IrType = erased(callee.returnType),
    typeArgument: IrType = anything,
  ): IrExpression =
    irCall(callee.symbol, type).apply {
      callee.typeParameters.indices.forEach { typeArguments[it] = typeArgument }
      arguments.forEachIndexed { index, argument -> this.arguments[index] = argument }
    }

  fun topLevel(packageName: String, name: String): List<IrSimpleFunction> =
    plugin.referenceFunctions(CallableId(FqName(packageName), Name.identifier(name))).map {
      it.owner
    }

  /** Reads a property by its getter, or by its field if it has none. */
  fun read(property: IrProperty, receiver: IrExpression?): IrExpression =
    property.getter?.let { call(it, listOfNotNull(receiver)) }
      ?: checkNotNull(property.backingField).let {
        irGetField(receiver.takeUnless { _ -> it.isStatic }, it, erased(it.type))
      }

  fun javaClass(type: IrClassSymbol): IrExpression {
    val literal = type.starProjectedType
    val java =
      plugin.referenceProperties(CallableId(FqName("kotlin.jvm"), Name.identifier("java"))).single()
    val kotlinClass = plugin.irBuiltIns.kClassClass.typeWith(literal)
    val reference = IrClassReferenceImpl(startOffset, endOffset, kotlinClass, type, literal)
    return call(checkNotNull(java.owner.getter), listOf(reference), typeArgument = literal)
  }

  /** A block whose value is that of its last statement. */
  fun block(type: IrType, statements: List<IrStatement>): IrExpression =
    IrBlockImpl(startOffset, endOffset, type, null, statements)

  fun variable(value: IrExpression, type: IrType = value.type): IrVariable =
    declare("IR_TEMPORARY_VARIABLE", type).apply { initializer = value }

  /** As `value?.let(then)`. */
  fun ifPresent(
    value: IrExpression,
    type: IrType,
    then: (IrExpression) -> IrExpression,
  ): IrExpression {
    val held = variable(value, value.type.makeNullable())
    return block(type, listOf(held, irIfNull(type, irGet(held), irNull(), then(irGet(held)))))
  }

  fun catching(
    type: IrType,
    attempt: IrExpression,
    caught: IrType = plugin.irBuiltIns.throwableType,
    handler: (IrVariable) -> IrExpression,
  ): IrExpression {
    val failure = declare("CATCH_PARAMETER", caught)
    val catch = IrCatchImpl(startOffset, endOffset, failure, handler(failure))
    return IrTryImpl(startOffset, endOffset, type, attempt, listOf(catch), null)
  }

  /** A local function, which is a lambda's if it has no [name]. It has no body yet. */
  fun localFunction(returns: IrType, suspends: Boolean, name: String? = null): IrSimpleFunction =
    plugin.irFactory
      .buildFun {
        startOffset = this@Code.startOffset
        endOffset = this@Code.endOffset
        origin =
          declarationOrigin(if (name == null) "LOCAL_FUNCTION_FOR_LAMBDA" else "LOCAL_FUNCTION")
        this.name = name?.let(Name::identifier) ?: SpecialNames.ANONYMOUS
        visibility = DescriptorVisibilities.LOCAL
        returnType = returns
        isSuspend = suspends
      }
      .apply { parent = function }

  fun lambda(local: IrSimpleFunction): IrExpression {
    val arity = local.parameters.size
    val kind =
      with(plugin.irBuiltIns) { if (local.isSuspend) suspendFunctionN(arity) else functionN(arity) }
    val type = kind.typeWith(local.parameters.map { it.type } + local.returnType)
    return IrFunctionExpressionImpl(startOffset, endOffset, type, local, IrStatementOrigin.LAMBDA)
  }

  /** A lambda for a functional interface, all of whose type arguments are `Any?`. */
  fun implementation(
    type: String,
    arity: Int = 0,
    returns: IrType = anything,
    suspends: Boolean = false,
    result: (List<IrValueParameter>) -> IrExpression,
  ): IrExpression {
    val local = localFunction(returns, suspends)
    val value = result(List(arity) { local.addValueParameter("p$it", anything) })
    val exit =
      IrReturnImpl(startOffset, endOffset, plugin.irBuiltIns.nothingType, local.symbol, value)
    local.body = plugin.irFactory.createBlockBody(startOffset, endOffset, listOf(exit))
    val target = classNamed(type).run { typeWith(owner.typeParameters.map { anything }) }
    return typeOperator(target, lambda(local), IrTypeOperator.SAM_CONVERSION, target)
  }

  fun erased(type: IrType): IrType {
    val raw = type.classOrNull?.starProjectedType ?: return anything
    return if (type.isMarkedNullable()) raw.makeNullable() else raw
  }

  private fun declare(origin: String, type: IrType): IrVariable =
    buildVariable(
      function,
      startOffset,
      endOffset,
      declarationOrigin(origin),
      Name.identifier("\$spanmint"),
      type,
    )

  /** Of overloads, the generic one, or else the one for the last argument's class. */
  private fun IrClassSymbol.method(
    name: String,
    arguments: Array<out IrExpression>,
  ): IrSimpleFunction {
    val overloads =
      owner.functions
        .filter { it.name.asString() == name && it.visibility.isPublicAPI }
        .filter { it.nonDispatchParameters.size == arguments.size }
        .toList()
    return overloads.singleOrNull()
      ?: overloads.singleOrNull { it.typeParameters.isNotEmpty() }
      ?: overloads.single {
        it.parameters.last().type.classOrNull == arguments.last().type.classOrNull
      }
  }
}
