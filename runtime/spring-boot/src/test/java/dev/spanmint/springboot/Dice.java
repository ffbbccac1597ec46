package dev.spanmint.springboot;

import dev.spanmint.annotations.Tool;

class Dice {
  @Tool
  int roll() {
    return 4;
  }
}
