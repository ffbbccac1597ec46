package dev.spanmint.soak

import java.lang.management.ManagementFactory
import javax.management.ObjectName

/** What is reachable. The count of spans shows a leak that the libraries' buffers would hide. */
internal class Heap(val bytes: Long, val spans: Long) {
  companion object {
    /** Collects garbage, and reads the JVM's histogram of classes. */
    fun live(): Heap {
      val histogram =
        ManagementFactory.getPlatformMBeanServer()
          .invoke(
            ObjectName("com.sun.management:type=DiagnosticCommand"),
            "gcClassHistogram",
            arrayOf(null),
            arrayOf(Array<String>::class.java.name),
          ) as String
      val bytes = checkNotNull(Regex("""Total +\d+ +(\d+)""").find(histogram))
      val spans = Regex("""(\d+) +\d+ +io\.opentelemetry\.sdk\.trace\.SdkSpan\s""").find(histogram)
      return Heap(bytes.groupValues[1].toLong(), spans?.groupValues?.get(1)?.toLong() ?: 0)
    }
  }
}
