package com.example.weather

import dev.spanmint.annotations.Attribute
import dev.spanmint.annotations.Tool

interface Station {
  @Tool(name = "get_weather", description = "Current weather in a city")
  fun weather(@Attribute("weather.city") city: String): Forecast
}
