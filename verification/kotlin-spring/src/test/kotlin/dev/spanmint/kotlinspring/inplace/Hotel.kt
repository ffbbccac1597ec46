package dev.spanmint.kotlinspring.inplace

import dev.spanmint.Spanmint
import dev.spanmint.annotations.Agent
import dev.spanmint.annotations.Tool
import kotlinx.coroutines.yield
import org.springframework.context.annotation.Bean
import org.springframework.context.annotation.Configuration
import org.springframework.context.annotation.Scope
import org.springframework.context.annotation.ScopedProxyMode
import org.springframework.stereotype.Service

/** Opened by kotlin-spring, and called through a subclass that Spring makes. */
@Service
@Scope(proxyMode = ScopedProxyMode.TARGET_CLASS)
class Concierge(private val spanmint: Spanmint, private val rooms: Rooms, private val keys: Keys) {
  @Agent(name = "concierge")
  suspend fun checkIn(guest: String): String {
    yield()
    return "$guest has ${keys.cut(rooms.find())}"
  }
}

interface Rooms {
  @Tool fun find(): Int
}

@Service
class FreeRooms : Rooms {
  override fun find() = 12
}

class Keys {
  @Tool fun cut(room: Int) = "key $room"
}

@Configuration
class Hotel {
  @Bean fun keys() = Keys()
}
