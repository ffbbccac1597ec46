<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.spanmint</groupId>
    <artifactId>spanmint-verification</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spanmint-benchmarks</artifactId>
  <name>Spanmint benchmarks</name>
  <description>Spanmint against hand-written tracing and against other annotations.</description>

  <properties>
    <sample.main>dev.spanmint.benchmarks.Main</sample.main>
    <!-- A regular expression for the sections to run. -->
    <only>.*</only>
    <jmh.version>1.37</jmh.version>
    <instrumentation.version>2.34.0</instrumentation.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-processor</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-sdk-testing</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-context</artifactId>
      <version>7.1.0</version>
    </dependency>
    <dependency>
      <!-- Keeps the peers' start-up warnings out of the tables. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>1.7.36</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.aspectj</groupId>
      <artifactId>aspectjweaver</artifactId>
      <version>1.9.27</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>1.18.0</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-tracing-bridge-otel</artifactId>
      <version>1.8.0</version>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry.instrumentation</groupId>
      <artifactId>opentelemetry-spring-boot-autoconfigure</artifactId>
      <version>${instrumentation.version}</version>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry.instrumentation</groupId>
      <artifactId>opentelemetry-instrumentation-annotations</artifactId>
      <version>${instrumentation.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>demo</id>
      <!-- The Kotlin sections run the compiler themselves, so mvn verify need not. -->
      <dependencies>
        <dependency>
          <groupId>dev.spanmint</groupId>
          <artifactId>spanmint-kotlin</artifactId>
          <scope>runtime</scope>
        </dependency>
        <dependency>
          <groupId>dev.spanmint</groupId>
          <artifactId>spanmint-kotlin-plugin</artifactId>
          <scope>runtime</scope>
        </dependency>
        <dependency>
          <groupId>org.jetbrains.kotlin</groupId>
          <artifactId>kotlin-compiler-embeddable</artifactId>
          <version>${kotlin.version}</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <artifact>io.opentelemetry.javaagent:opentelemetry-javaagent:${instrumentation.version}</artifact>
                  <stripVersion>true</stripVersion>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <arguments combine.children="append">
                <argument>${project.build.directory}</argument>
                <argument>${only}</argument>
              </arguments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
