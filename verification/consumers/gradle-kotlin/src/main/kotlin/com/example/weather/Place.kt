package com.example.weather

data class Place(val address: String)
