package dev.spanmint.kotlinplugin.generate

import dev.spanmint.kotlinplugin.check.namespace
import dev.spanmint.processor.check.DeclaredSet
import dev.spanmint.processor.check.SetEntries
import org.jetbrains.kotlin.backend.common.extensions.IrPluginContext
import org.jetbrains.kotlin.backend.common.lower.DeclarationIrBuilder
import org.jetbrains.kotlin.descriptors.impl.EmptyPackageFragmentDescriptor
import org.jetbrains.kotlin.ir.builders.declarations.addProperty
import org.jetbrains.kotlin.ir.builders.declarations.buildClass
import org.jetbrains.kotlin.ir.builders.declarations.buildField
import org.jetbrains.kotlin.ir.builders.irExprBody
import org.jetbrains.kotlin.ir.builders.irString
import org.jetbrains.kotlin.ir.declarations.IrFile
import org.jetbrains.kotlin.ir.declarations.impl.IrFileImpl
import org.jetbrains.kotlin.ir.symbols.UnsafeDuringIrConstructionAPI
import org.jetbrains.kotlin.ir.util.createThisReceiverParameter
import org.jetbrains.kotlin.load.java.JavaDescriptorVisibilities
import org.jetbrains.kotlin.name.FqName
import org.jetbrains.kotlin.name.Name

/** The class by which later compilations find a set. It counts as an output of the set's file. */
@OptIn(UnsafeDuringIrConstructionAPI::class)
internal fun indexEntry(set: DeclaredSet, home: IrFile, context: IrPluginContext): IrFile {
  val index = FqName(SetEntries.packageOf(set.namespace()))
  val file =
    IrFileImpl(
      home.fileEntry,
      EmptyPackageFragmentDescriptor(home.module.descriptor, index),
      home.module,
    )
  val entry =
    context.irFactory.buildClass {
      name = Name.identifier(SetEntries.nameOf(set.name()))
      visibility = JavaDescriptorVisibilities.PACKAGE_VISIBILITY
    }
  entry.parent = file
  entry.superTypes = listOf(context.irBuiltIns.anyType)
  entry.createThisReceiverParameter()
  file.declarations += entry

  val constant = entry.addProperty {
    name = Name.identifier(SetEntries.FIELD)
    isConst = true
  }
  val field =
    context.irFactory.buildField {
      name = constant.name
      type = context.irBuiltIns.stringType
      isStatic = true
      isFinal = true
    }
  field.parent = entry
  field.correspondingPropertySymbol = constant.symbol
  constant.backingField = field
  with(DeclarationIrBuilder(context, field.symbol)) {
    field.initializer = irExprBody(irString(set.name()))
  }
  return file
}
