package dev.spanmint.kotlin

import java.io.ByteArrayOutputStream
import java.io.PrintStream
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler

/** Runs the real compiler in this process, on the tests' class path, and returns what it prints. */
fun kotlinc(
  vararg arguments: String,
  classPath: String = System.getProperty("java.class.path"),
): String {
  val output = ByteArrayOutputStream()
  K2JVMCompiler()
    .exec(
      PrintStream(output),
      "-no-stdlib",
      "-no-reflect",
      "-jvm-target",
      "17",
      "-cp",
      classPath,
      *arguments,
    )
  return output.toString()
}
