package com.example.weather

data class Reply(val text: String, val inputTokens: Int, val outputTokens: Int)
