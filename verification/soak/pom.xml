<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.spanmint</groupId>
    <artifactId>spanmint-verification</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spanmint-soak</artifactId>
  <name>Spanmint soak test</name>
  <description>Many turns in a small heap. The tests run the short form, and the demo the long.</description>

  <properties>
    <sample.main>dev.spanmint.soak.MainKt</sample.main>
    <argLine>-Xmx64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-kotlin</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-reactor</artifactId>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-sdk-testing</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>src/main/kotlin</sourceDirectory>
    <testSourceDirectory>src/test/kotlin</testSourceDirectory>
    <plugins>
      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <configuration>
          <compilerPlugins>
            <plugin>spanmint</plugin>
          </compilerPlugins>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>dev.spanmint</groupId>
            <artifactId>spanmint-kotlin-plugin</artifactId>
            <version>${project.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <goals>
              <goal>compile</goal>
              <goal>test-compile</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <JDK_JAVA_OPTIONS>-Xmx256m -XX:+ExitOnOutOfMemoryError</JDK_JAVA_OPTIONS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
