<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.spanmint</groupId>
    <artifactId>spanmint-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>spanmint-kotlin-plugin</artifactId>
  <name>Spanmint Kotlin compiler plugin</name>
  <description>Traces annotated Kotlin functions in place, and checks attribute keys at compile time.</description>

  <properties>
    <module.name>dev.spanmint.kotlinplugin</module.name>
    <!-- Built against the oldest compiler and tested on the newest, so one build links with both. -->
    <oldest.kotlin>2.2.21</oldest.kotlin>
    <tested.kotlin>${kotlin.version}</tested.kotlin>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <version>${oldest.kotlin}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-compiler-embeddable</artifactId>
      <version>${oldest.kotlin}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-kotlin</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-sdk-testing</artifactId>
      <scope>test</scope>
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
          <languageVersion>2.2</languageVersion>
          <apiVersion>2.2</apiVersion>
          <args combine.children="append">
            <arg>-Xcontext-parameters</arg>
            <arg>-opt-in=org.jetbrains.kotlin.compiler.plugin.ExperimentalCompilerApi</arg>
          </args>
        </configuration>
        <executions>
          <execution>
            <id>compile</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <args combine.children="append">
                <arg>-Xexplicit-api=strict</arg>
              </args>
            </configuration>
          </execution>
          <execution>
            <id>test-compile</id>
            <goals>
              <goal>test-compile</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <classpathDependencyExcludes>
            <exclude>org.jetbrains.kotlin:kotlin-compiler-embeddable</exclude>
            <exclude>org.jetbrains.kotlin:kotlin-stdlib</exclude>
          </classpathDependencyExcludes>
          <additionalClasspathDependencies>
            <dependency>
              <groupId>org.jetbrains.kotlin</groupId>
              <artifactId>kotlin-compiler-embeddable</artifactId>
              <version>${tested.kotlin}</version>
              <exclusions>
                <exclusion>
                  <groupId>org.jetbrains.kotlinx</groupId>
                  <artifactId>kotlinx-coroutines-core-jvm</artifactId>
                </exclusion>
              </exclusions>
            </dependency>
          </additionalClasspathDependencies>
          <systemPropertyVariables>
            <tested.kotlin>${tested.kotlin}</tested.kotlin>
            <!-- Keeps the compiler's index of the class path between compilations. -->
            <kotlin.environment.keepalive>true</kotlin.environment.keepalive>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
