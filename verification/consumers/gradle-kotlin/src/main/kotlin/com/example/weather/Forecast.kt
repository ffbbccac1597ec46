package com.example.weather

data class Forecast(val text: String, val place: Place)
