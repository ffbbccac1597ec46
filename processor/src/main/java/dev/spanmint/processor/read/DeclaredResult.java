package dev.spanmint.processor.read;

import dev.spanmint.processor.model.ResultShape;
import java.util.Map;
import java.util.Set;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * How a method delivers its result.
 *
 * @param valueType what the span sees: the result, a future's value or a stream's element
 * @param endsEarly whether the work outlasts the call in a way that no shape follows
 */
public record DeclaredResult(ResultShape shape, TypeMirror valueType, boolean endsEarly) {
  /** The supertype of the futures that a span follows. */
  public static final String COMPLETION_STAGE = "java.util.concurrent.CompletionStage";

  /** The caller gets a wrapper of these types, so their subtypes cannot be followed. */
  public static final Map<String, ResultShape> FOLLOWED =
      Map.ofEntries(
          Map.entry("java.util.stream.Stream", ResultShape.STREAM),
          Map.entry("java.util.stream.IntStream", ResultShape.INT_STREAM),
          Map.entry("java.util.stream.LongStream", ResultShape.LONG_STREAM),
          Map.entry("java.util.stream.DoubleStream", ResultShape.DOUBLE_STREAM),
          Map.entry("java.util.Iterator", ResultShape.ITERATOR),
          Map.entry("com.anthropic.core.http.StreamResponse", ResultShape.ANTHROPIC_STREAM),
          Map.entry("com.anthropic.core.http.AsyncStreamResponse", ResultShape.ANTHROPIC_STREAM),
          Map.entry("com.openai.core.http.StreamResponse", ResultShape.OPENAI_STREAM),
          Map.entry("com.openai.core.http.AsyncStreamResponse", ResultShape.OPENAI_STREAM),
          Map.entry("java.util.concurrent.Flow.Publisher", ResultShape.PUBLISHER),
          Map.entry("reactor.core.publisher.Mono", ResultShape.MONO),
          Map.entry("reactor.core.publisher.Flux", ResultShape.FLUX),
          Map.entry("dev.langchain4j.service.TokenStream", ResultShape.TOKEN_STREAM));

  /** Types whose work goes on after the method has returned, as does that of their subtypes. */
  public static final Set<String> LAZY =
      Set.of(
          "java.util.Enumeration",
          "java.util.Iterator",
          "java.util.Spliterator",
          "java.util.concurrent.Flow.Publisher",
          "java.util.concurrent.Future",
          "java.util.stream.BaseStream",
          "com.anthropic.core.http.AsyncStreamResponse",
          "com.anthropic.core.http.StreamResponse",
          "com.openai.core.http.AsyncStreamResponse",
          "com.openai.core.http.StreamResponse",
          "dev.langchain4j.service.TokenStream",
          "io.reactivex.CompletableSource",
          "io.reactivex.MaybeSource",
          "io.reactivex.ObservableSource",
          "io.reactivex.SingleSource",
          "io.reactivex.rxjava3.core.CompletableSource",
          "io.reactivex.rxjava3.core.MaybeSource",
          "io.reactivex.rxjava3.core.ObservableSource",
          "io.reactivex.rxjava3.core.SingleSource",
          "io.smallrye.mutiny.Uni",
          "io.vertx.core.Future",
          "kotlin.sequences.Sequence",
          "kotlinx.coroutines.Job",
          "kotlinx.coroutines.channels.ReceiveChannel",
          "kotlinx.coroutines.flow.Flow",
          "org.reactivestreams.Publisher",
          "org.springframework.web.context.request.async.DeferredResult",
          "org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitter",
          "scala.concurrent.Future");

  static DeclaredResult of(Member member, Compilation compilation) {
    return KotlinShapes.of(member, compilation)
        .orElseGet(() -> of(member.type().getReturnType(), compilation));
  }

  static DeclaredResult of(TypeMirror type, Compilation compilation) {
    if (type.getKind() == TypeKind.VOID) {
      return new DeclaredResult(ResultShape.VOID, type, false);
    }
    ResultShape shape = FOLLOWED.get(Mirrors.className(type));
    if (shape != null) {
      return new DeclaredResult(shape, elementType(shape, (DeclaredType) type, compilation), false);
    }
    Map<String, DeclaredType> supertypes = compilation.supertypes(type);
    DeclaredType stage = supertypes.get(COMPLETION_STAGE);
    return stage != null
        ? new DeclaredResult(ResultShape.VALUE, compilation.typeArgument(stage, 0), false)
        : new DeclaredResult(
            ResultShape.VALUE, type, supertypes.keySet().stream().anyMatch(LAZY::contains));
  }

  /** Whether the span sees no value at all. */
  public boolean isVoid() {
    return shape == ResultShape.VOID
        || Mirrors.className(valueType).equals("java.lang.Void")
        || KotlinShapes.isUnit(this);
  }

  private static TypeMirror elementType(
      ResultShape shape, DeclaredType type, Compilation compilation) {
    return switch (shape) {
      case INT_STREAM -> compilation.types().getPrimitiveType(TypeKind.INT);
      case LONG_STREAM -> compilation.types().getPrimitiveType(TypeKind.LONG);
      case DOUBLE_STREAM -> compilation.types().getPrimitiveType(TypeKind.DOUBLE);
      case TOKEN_STREAM -> compilation.elements().getTypeElement("java.lang.String").asType();
      default -> compilation.typeArgument(type, 0);
    };
  }
}
