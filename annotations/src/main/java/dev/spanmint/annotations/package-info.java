/**
 * Declares spans. For an annotated type {@code Foo}, the Spanmint processor generates the wrapper
 * {@code TracedFoo}, the typed helpers {@code FooSpans} and the constants {@code FooAttributes}.
 * Annotations on an interface's or a superclass's method hold for its overrides.
 *
 * <p>A method without a span may have parameter annotations if a subtype in the same compilation
 * gives it one.
 *
 * <p>A wrapper copies other frameworks' annotations from constructors, methods and parameters,
 * except those of source retention. It overrides a method with Spring AI's or LangChain4j's
 * {@code @Tool} even if that has no span, because those frameworks look for tools on the object's
 * own class.
 *
 * <p>For an interface, {@code TracedFoo.wrap} returns a decorator, or the delegate itself if that
 * is already traced. The decorator passes calls of the delegate's other interfaces on untraced, has
 * the delegate's {@code equals}, {@code hashCode} and {@code toString}, and is a JDK proxy if the
 * delegate is one.
 *
 * <p>With content capture on, a span's input is the method's parameters by name. Ids are left out,
 * and so are {@link Attribute} parameters except on a tool. These are never input: a {@code
 * Spanmint}, Spring AI's {@code ToolContext}, LangChain4j's {@code InvocationParameters} and
 * {@code @ToolMemoryId}, and a Kotlin {@code CoroutineScope} or {@code FlowCollector} receiver.
 */
@NullMarked
package dev.spanmint.annotations;

import org.jspecify.annotations.NullMarked;
