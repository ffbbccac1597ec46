package library

import dev.spanmint.annotations.*

data class Address(val city: String, @Redact val street: String)

@JvmInline value class Tenant(private val name: String)

interface Finder<T : CharSequence> {
  @Tool(name = "find") fun find(@Attribute("app.query") query: T, @Redact secret: String): String
}
