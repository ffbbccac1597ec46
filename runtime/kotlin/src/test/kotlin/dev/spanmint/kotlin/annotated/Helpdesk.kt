package dev.spanmint.kotlin.annotated

import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.Attribute
import dev.spanmint.annotations.Chat
import dev.spanmint.annotations.Tool
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext

private const val SEARCH_PRICE = 0.75

open class Helpdesk {
  @Agent(budgetUsd = 0.5)
  open suspend fun help(@Attribute("desk.tenant", inherited = true) tenant: String) {
    withContext(Dispatchers.IO) { search() }
    reply()
  }

  @Tool(costUsd = SEARCH_PRICE) open fun search() = "found"

  @Chat(provider = "acme", model = "m", prompt = "reply", promptVersion = "2")
  open fun reply() = "done"
}
