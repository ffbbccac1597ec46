<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.spanmint</groupId>
    <artifactId>spanmint-verification</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spanmint-soak-adapters</artifactId>
  <name>Spanmint soak test of the adapters</name>
  <description>Many turns through each real client and framework, over loopback.</description>

  <properties>
    <sample.main>dev.spanmint.soak.adapters.Main</sample.main>
    <maven.install.skip>true</maven.install.skip>
    <!-- This is test code. -->
    <nullaway>-Xep:NullAway:OFF</nullaway>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${spring-boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-soak</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-fixtures</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-spring-boot</artifactId>
    </dependency>
    <dependency>
      <groupId>com.openai</groupId>
      <artifactId>openai-java-client-okhttp</artifactId>
      <version>${openai.version}</version>
      <exclusions>
        <!-- Spring AI needs a newer one than this client and the next bring. -->
        <exclusion>
          <groupId>com.github.victools</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.anthropic</groupId>
      <artifactId>anthropic-java-client-okhttp</artifactId>
      <version>${anthropic.version}</version>
      <exclusions>
        <exclusion>
          <groupId>com.github.victools</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.google.genai</groupId>
      <artifactId>google-genai</artifactId>
      <version>${google-genai.version}</version>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>bedrockruntime</artifactId>
      <version>${bedrock.version}</version>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>netty-nio-client</artifactId>
      <version>${bedrock.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <version>${langchain4j.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j-open-ai</artifactId>
      <version>${langchain4j.version}</version>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-core</artifactId>
      <version>${mcp.version}</version>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson3</artifactId>
      <version>${mcp.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-micrometer-tracing-opentelemetry</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-tracing-bridge-otel</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-starter-model-openai</artifactId>
      <version>${spring-ai.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <!--
              On so much code and so short a run, the optimising compiler costs more than it saves.
              The last two options keep dead objects and soft caches out of the live heap.
            -->
            <JDK_JAVA_OPTIONS>-Xmx256m -XX:+ExitOnOutOfMemoryError -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m -XX:MarkSweepDeadRatio=0 -XX:SoftRefLRUPolicyMSPerMB=0</JDK_JAVA_OPTIONS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
