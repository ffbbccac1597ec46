package dev.spanmint.kotlinspring.wrapped

import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.Tool
import kotlinx.coroutines.yield
import org.springframework.beans.factory.annotation.Value
import org.springframework.stereotype.Service

/** Goes through both kapt and the compiler plugin. */
@Service
open class FrontDesk(@param:Value("\${desk.greeting:Hello}") private val greeting: String) {
  @Agent(name = "front-desk")
  open suspend fun greet(guest: String): String {
    yield()
    return "$greeting, $guest in ${room()}"
  }

  @Tool open fun room(): Int = 12
}
