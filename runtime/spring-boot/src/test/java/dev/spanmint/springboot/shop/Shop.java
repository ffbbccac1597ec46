package dev.spanmint.springboot.shop;

import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Tool;
import jakarta.annotation.PostConstruct;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Service;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Scanned components that use each way of wiring a bean. */
@Configuration
@ComponentScan
@EnableTransactionManagement
public class Shop {
  @Bean
  String euro() {
    return "EUR";
  }

  @Bean
  String pound() {
    return "GBP";
  }

  @Bean
  PlatformTransactionManager transactions() {
    return new NoStore();
  }

  @Qualifier
  @Retention(RetentionPolicy.RUNTIME)
  public @interface Express {}

  public interface Courier {
    String ship();
  }

  @Service("desk")
  @Agent(name = "clerk")
  public static class Clerk {
    private final String greeting;
    private final String currency;
    private @Autowired @Express Courier courier;
    private String opened;

    Clerk(@Value("${greeting}") String greeting, @Qualifier("pound") String currency) {
      this.greeting = greeting;
      this.currency = currency;
    }

    @PostConstruct
    void open() {
      opened = "open";
    }

    @Transactional
    public String serve() {
      boolean inTransaction = TransactionSynchronizationManager.isActualTransactionActive();
      return String.join(" ", greeting, price(), courier.ship(), opened, "tx=" + inTransaction);
    }

    @Tool
    String price() {
      return currency;
    }
  }

  @Component
  @Express
  static class Plane implements Courier {
    private final String cargo;

    Plane() {
      this("air");
    }

    Plane(String cargo) {
      this.cargo = cargo;
    }

    @Tool
    @Override
    public String ship() {
      return cargo;
    }
  }

  @Component
  @Primary
  static class Boat implements Courier {
    @Override
    public String ship() {
      return "sea";
    }
  }

  @Component
  @Scope("prototype")
  public static class Basket {
    private final int items;

    Basket(int items) {
      this.items = items;
    }

    @Tool
    public int count() {
      return items;
    }
  }

  @Component
  @Scope(value = "prototype", proxyMode = ScopedProxyMode.TARGET_CLASS)
  public static class Till {
    @Tool
    public void ring() {}
  }

  @SuppressWarnings("serial")
  private static final class NoStore extends AbstractPlatformTransactionManager {
    @Override
    protected Object doGetTransaction() {
      return this;
    }

    @Override
    protected void doBegin(Object transaction, TransactionDefinition definition) {}

    @Override
    protected void doCommit(DefaultTransactionStatus status) {}

    @Override
    protected void doRollback(DefaultTransactionStatus status) {}
  }
}
