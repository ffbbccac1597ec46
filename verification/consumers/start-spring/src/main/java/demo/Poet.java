package demo;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class Poet {
  @Bean
  CommandLineRunner write(ChatClient.Builder chat) {
    return args -> System.out.println(chat.build().prompt("Write a haiku.").call().content());
  }

  public static void main(String[] args) {
    SpringApplication.run(Poet.class, args).close();
  }
}
