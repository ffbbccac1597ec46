package com.example.weather

import dev.spanmint.annotations.AttributeSet

@AttributeSet("shop")
interface Shop {
  val tenantId: String
}
