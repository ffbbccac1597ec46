<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.spanmint</groupId>
    <artifactId>spanmint-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spanmint-samples</artifactId>
  <packaging>pom</packaging>
  <name>Spanmint samples</name>
  <description>Runnable programs. None is published.</description>

  <!--
    To run by `mvn -q -pl samples/NAME -am -Pdemo package`, a sample has this parent, sets
    sample.main, and lists exec-maven-plugin among its plugins.
  -->
  <modules>
    <module>kit</module>
    <module>mcp-agent</module>
    <module>weather-agent</module>
    <module>support-flow</module>
    <module>tenant-budgets</module>
    <module>kotlin-agent</module>
    <module>spring-agent</module>
    <module>langchain4j-agent</module>
  </modules>

  <properties>
    <module.name>dev.spanmint.samples</module.name>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <!-- -Dlive calls the real Anthropic API in place of the stand-in. -->
    <live>false</live>
    <sample.java>${java.home}/bin/java</sample.java>
    <sample.report>${project.build.directory}/report</sample.report>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.spanmint</groupId>
        <artifactId>spanmint-sample-kit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- Adds nothing to the class path. Maven orders a reactor by dependencies, not by processor paths. -->
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-processor</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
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
      <artifactId>spanmint-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Appended, because the linters are on this path too. -->
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.spanmint</groupId>
              <artifactId>spanmint-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>demo</id>
      <build>
        <pluginManagement>
          <plugins>
            <plugin>
              <groupId>org.codehaus.mojo</groupId>
              <artifactId>exec-maven-plugin</artifactId>
              <configuration>
                <executable>${sample.java}</executable>
                <inheritIo>true</inheritIo>
                <!-- A sample appends its own with combine.children="append". -->
                <arguments>
                  <argument>-Dlive=${live}</argument>
                  <argument>-classpath</argument>
                  <classpath/>
                  <argument>${sample.main}</argument>
                </arguments>
              </configuration>
              <executions>
                <execution>
                  <id>demo</id>
                  <phase>package</phase>
                  <goals>
                    <goal>exec</goal>
                  </goals>
                </execution>
              </executions>
            </plugin>
          </plugins>
        </pluginManagement>
      </build>
    </profile>
    <!-- With -Pdemo, -Dreport has the sample write its spans to a file, and makes a page of them. -->
    <profile>
      <id>report</id>
      <activation>
        <property>
          <name>report</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.spanmint</groupId>
          <artifactId>spanmint-report</artifactId>
          <version>${project.version}</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
      <build>
        <pluginManagement>
          <plugins>
            <plugin>
              <artifactId>maven-clean-plugin</artifactId>
              <executions>
                <execution>
                  <id>forget-last-run</id>
                  <phase>prepare-package</phase>
                  <goals>
                    <goal>clean</goal>
                  </goals>
                  <configuration>
                    <excludeDefaultDirectories>true</excludeDefaultDirectories>
                    <filesets>
                      <fileset>
                        <directory>${sample.report}</directory>
                      </fileset>
                    </filesets>
                  </configuration>
                </execution>
              </executions>
            </plugin>
            <plugin>
              <groupId>org.codehaus.mojo</groupId>
              <artifactId>exec-maven-plugin</artifactId>
              <configuration>
                <!-- Not a system property, so that a process that the sample starts has it too. -->
                <environmentVariables>
                  <SPANMINT_TRACE_FILE>${sample.report}/traces.jsonl</SPANMINT_TRACE_FILE>
                </environmentVariables>
              </configuration>
              <executions>
                <execution>
                  <id>report</id>
                  <phase>package</phase>
                  <goals>
                    <goal>exec</goal>
                  </goals>
                  <configuration>
                    <arguments combine.self="override">
                      <argument>-classpath</argument>
                      <classpath/>
                      <argument>dev.spanmint.report.Main</argument>
                      <argument>${sample.report}/traces.jsonl</argument>
                      <argument>-o</argument>
                      <argument>${sample.report}/report.html</argument>
                    </arguments>
                  </configuration>
                </execution>
              </executions>
            </plugin>
          </plugins>
        </pluginManagement>
      </build>
    </profile>
  </profiles>
</project>
