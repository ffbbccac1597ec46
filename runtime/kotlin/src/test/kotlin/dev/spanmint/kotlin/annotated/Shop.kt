package dev.spanmint.kotlin.annotated

import dev.spanmint.annotations.Attribute
import dev.spanmint.annotations.AttributeSet
import dev.spanmint.annotations.ManualSpans
import dev.spanmint.annotations.Redact
import dev.spanmint.annotations.Tool
import kotlinx.coroutines.yield

@JvmInline value class CardId(val value: String)

sealed interface Payment {
  data class Cash(val currency: String) : Payment

  data class Card(val id: CardId, val brand: String, @param:Redact val number: String) : Payment
}

data class Customer(
  val name: String,
  val isMember: Boolean,
  @JvmField val age: Int?,
  internal val default: String,
  private val salt: String,
  @Redact val email: String,
  @param:Redact val phone: String,
  @field:Redact val street: String,
  @get:Redact val town: String,
  val payments: List<Payment>,
)

@AttributeSet("shop")
interface ShopKeys {
  val tenantId: String
}

interface Shop {
  val name: String

  @Tool
  suspend fun register(customer: Customer, @Attribute("shop.tenant_id") tenant: String = "t-1"): Int

  @Tool
  suspend fun stock(@Redact item: String): Int {
    yield()
    return 7
  }
}

/** Final, and with a bridge to the interface's body that repeats its annotations. */
class CornerShop : Shop {
  override val name = "corner"

  override suspend fun register(customer: Customer, tenant: String) = 1
}

@ManualSpans
object Till {
  @Tool suspend fun total(items: Int): Int = items.also { yield() }
}
