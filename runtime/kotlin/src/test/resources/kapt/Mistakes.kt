package mistakes

import dev.spanmint.annotations.*
import kotlinx.coroutines.flow.StateFlow

@JvmInline value class OrderId(val value: String)

class FinalClass { @Tool fun look() = 1 }

open class FinalFunction { @Tool internal suspend fun look(city: String) = 1 }

object Singleton { @Tool fun look() = 1 }

open class WithCompanion { companion object { @JvmStatic @Tool fun look() = 1 } }

@Tool fun topLevel() = 1

open class Orders {
  @Tool open fun cancel(id: OrderId) = 1
  @Tool open suspend fun place(): Result<String> = Result.success("")
  open fun untraced(id: OrderId) = 1
}

@Agent open class HiddenEntry {
  open fun ask(id: OrderId) = 1
  open fun reset() = 1
}

interface Ledger {
  @Tool fun balance(): Int
  fun post(id: OrderId)
}

open class Keyed(val id: OrderId) { @Tool open fun look() = 1 }

class Plain(@Redact val secret: String)

open class Typo { @Tool open fun look(@Attribute("gen_ai.tool.nmae") n: String) = 1 }

open class Late {
  @Tool open suspend fun lines(): Sequence<String> = emptySequence()
  @Tool open fun state(): StateFlow<String> = error("")
  @SuppressWarnings("spanmint:EndsEarly") @Tool open fun allowed(): StateFlow<String> = error("")
}

open class Suspending { @Tool open suspend fun look() = 1 }

open class Spender {
  @Agent(budgetUsd = -1.0) open fun ask(@Attribute("input.value", inherited = true) text: String) = 1
  @Tool(costUsd = Double.NaN) open fun search() = 1
}
