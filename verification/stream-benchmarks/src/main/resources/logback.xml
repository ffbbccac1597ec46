<!-- With no settings Logback prints all that the AWS SDK sends and receives. -->
<configuration>
  <appender name="errors" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%logger: %message%n</pattern>
    </encoder>
  </appender>
  <root level="error">
    <appender-ref ref="errors"/>
  </root>
</configuration>
