<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- These are built as samples are: with the processor, with -Pdemo to run, and never published. -->
  <parent>
    <groupId>dev.spanmint</groupId>
    <artifactId>spanmint-samples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../samples/pom.xml</relativePath>
  </parent>

  <artifactId>spanmint-verification</artifactId>
  <packaging>pom</packaging>
  <name>Spanmint verification</name>
  <description>What measures and checks Spanmint from outside.</description>

  <modules>
    <module>fixtures</module>
    <module>soak</module>
    <module>kotlin-spring</module>
    <module>benchmarks</module>
    <module>docs</module>
    <module>replies</module>
    <module>architecture</module>
  </modules>

  <properties>
    <module.name>dev.spanmint.verification</module.name>
  </properties>

  <profiles>
    <!-- Whole applications, too heavy for mvn verify. .ci/frameworks builds them. -->
    <profile>
      <id>own-jvm</id>
      <modules>
        <module>adk</module>
        <module>langchain4j-boot</module>
        <module>soak-adapters</module>
        <module>spring-ai-1</module>
        <module>spring-ai-2</module>
        <module>spring-boot-3</module>
        <module>stream-benchmarks</module>
      </modules>
    </profile>
  </profiles>
</project>
