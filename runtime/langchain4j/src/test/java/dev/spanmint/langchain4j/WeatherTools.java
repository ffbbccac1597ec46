package dev.spanmint.langchain4j;

import dev.langchain4j.agent.tool.P;
import dev.spanmint.annotations.Tool;

class WeatherTools {
  @Tool
  @dev.langchain4j.agent.tool.Tool("Current weather in a city")
  String weather(@P("The city's name") String city) {
    if (city.equals("Atlantis")) {
      throw new IllegalArgumentException("No such city");
    }
    return "Sunny in " + city;
  }

  @dev.langchain4j.agent.tool.Tool("The time of day")
  String time() {
    return "noon";
  }
}
