package dev.spanmint.testing;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.TestPropertySource;

/**
 * Adds to a {@code @SpringBootTest} a {@link TraceRecorder} bean, which records the application's
 * own spans and is reset before each test. Every trace is sampled, and content is captured.
 *
 * <p>Tests share an application, and nothing says which of them a server's thread works for. So in
 * a parallel run, the tests with this annotation take turns.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Import(RecorderBeans.class)
@ResourceLock("dev.spanmint.testing.TraceRecorder")
@TestPropertySource(
    properties = {"management.tracing.sampling.probability=1", "spanmint.capture-content=true"})
public @interface AutoConfigureTraceRecorder {}
