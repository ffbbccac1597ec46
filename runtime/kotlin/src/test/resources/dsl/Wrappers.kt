package wrappers

import dev.spanmint.kotlin.annotated.TracedAssistant

suspend fun nullability(assistant: TracedAssistant) {
  assistant.weather("Cairo").length
  assistant.greet(null)?.length
  assistant.greet("a").length // error: only safe
  assistant.weather(null) // error: null cannot be a value
}
