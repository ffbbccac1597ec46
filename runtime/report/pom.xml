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

  <artifactId>spanmint-report</artifactId>
  <name>Spanmint report</name>
  <description>Turns OTLP JSON files into a table of spend, and one self-contained page.</description>

  <properties>
    <module.name>dev.spanmint.report</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.spanmint</groupId>
      <artifactId>spanmint-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-exporter-logging-otlp</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>spanmint-report</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>dev.spanmint.report.Main</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <!-- The jar runs alone. What it holds is renamed, so that it is safe on a class path too. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>dev.spanmint:spanmint-sdk</include>
                  <include>com.fasterxml.jackson.core:jackson-core</include>
                  <include>info.picocli:picocli</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>dev.spanmint.sdk.internal</pattern>
                  <shadedPattern>dev.spanmint.report.internal.sdk</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>dev.spanmint.report.internal.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli</pattern>
                  <shadedPattern>dev.spanmint.report.internal.picocli</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>dev.spanmint:spanmint-sdk</artifact>
                  <includes>
                    <include>dev/spanmint/sdk/internal/PrivateFile*</include>
                    <include>dev/spanmint/sdk/internal/TerminalText*</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>com.fasterxml.jackson.core:jackson-core</artifact>
                  <includes>
                    <include>com/**</include>
                    <include>META-INF/NOTICE</include>
                    <include>META-INF/*-LICENSE</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>info.picocli:picocli</artifact>
                  <includes>
                    <include>picocli/**</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
