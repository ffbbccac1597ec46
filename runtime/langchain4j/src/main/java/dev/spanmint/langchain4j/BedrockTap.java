package dev.spanmint.langchain4j;

import dev.spanmint.spi.WireFormat;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import software.amazon.awssdk.awscore.AwsExecutionAttribute;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * Shows the listener where a call of Bedrock goes, and what comes back. The AWS SDK gives it to
 * every Bedrock Runtime client. It leaves alone the calls that no listener has heard of.
 */
public final class BedrockTap implements ExecutionInterceptor {
  /** The SDK wants each name to be unique, and another class loader may have a copy of this. */
  private static final ExecutionAttribute<BedrockReply> REPLY =
      new ExecutionAttribute<>(
          BedrockTap.class.getName() + System.identityHashCode(BedrockTap.class));

  /** For the AWS SDK. */
  public BedrockTap() {}

  @Override
  public void beforeExecution(Context.BeforeExecution sending, ExecutionAttributes attributes) {
    Faults.quietly(
        () -> {
          Destination call = Destination.take(WireFormat.BEDROCK_CONVERSE);
          if (call != null) {
            Object region = attributes.getAttribute(AwsExecutionAttribute.AWS_REGION);
            attributes.putAttribute(REPLY, new BedrockReply(call, sending.request(), region));
          }
        });
  }

  @Override
  public void beforeTransmission(
      Context.BeforeTransmission sending, ExecutionAttributes attributes) {
    BedrockReply reply = attributes.getAttribute(REPLY);
    if (reply != null) {
      Faults.quietly(() -> reply.sendingTo(sending.httpRequest().getUri()));
    }
  }

  @Override
  public void afterTransmission(Context.AfterTransmission sent, ExecutionAttributes attributes) {
    BedrockReply reply = attributes.getAttribute(REPLY);
    if (reply != null) {
      reply.answered();
    }
  }

  @Override
  public Optional<InputStream> modifyHttpResponseContent(
      Context.ModifyHttpResponse response, ExecutionAttributes attributes) {
    return watched(response.responseBody(), response, attributes, reply -> reply::watch);
  }

  @Override
  public Optional<Publisher<ByteBuffer>> modifyAsyncHttpResponseContent(
      Context.ModifyHttpResponse response, ExecutionAttributes attributes) {
    return watched(response.responsePublisher(), response, attributes, reply -> reply::watch);
  }

  /** LangChain4j may try again, and tells no listener. */
  @Override
  public void onExecutionFailure(Context.FailedExecution failed, ExecutionAttributes attributes) {
    BedrockReply reply = attributes.getAttribute(REPLY);
    if (reply != null) {
      Faults.quietly(() -> reply.failed(failed.exception()));
    }
  }

  private static <B> Optional<B> watched(
      Optional<B> body,
      Context.ModifyHttpResponse response,
      ExecutionAttributes attributes,
      Function<BedrockReply, Function<B, B>> watching) {
    BedrockReply reply = attributes.getAttribute(REPLY);
    return reply != null && response.httpResponse().isSuccessful()
        ? Faults.quietly(() -> reply.isConverse() ? body.map(watching.apply(reply)) : body, body)
        : body;
  }
}
