package com.example.weather

object SunnyStation : Station {
  override fun weather(city: String) = Forecast("Sunny in $city", Place(city))
}
