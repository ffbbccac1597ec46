package dev.spanmint.soak

import java.util.concurrent.ExecutorService
import java.util.concurrent.Executors

/** Runs 500,000 turns on 64 threads, and again on 10,000 virtual ones if the JDK has them. */
fun main() {
  println(Soak.HEADING)
  soak("64 threads", 64, Executors::newCachedThreadPool)
  if (Runtime.version().feature() < 21) {
    println("Virtual threads: not run, since this JDK has none.")
  } else {
    // Looked up, because the project is built for Java 17.
    val virtual = Executors::class.java.getMethod("newVirtualThreadPerTaskExecutor")
    soak("10,000 virtual threads", 10_000) { virtual.invoke(null) as ExecutorService }
  }
}

private fun soak(name: String, threads: Int, newThreads: () -> ExecutorService) {
  val ledger = Ledger()
  Styles(ledger).use {
    println(Soak(ledger, threads, newThreads).run(name, scaled(500_000), turn = it::take))
  }
}

/** `SOAK_PERCENT=10` in the environment gives a tenth of the turns. */
fun scaled(turns: Long): Long = turns * (System.getenv("SOAK_PERCENT")?.toLong() ?: 100) / 100
