import dev.spanmint.annotations.Step;
import java.util.List;
import reactor.core.publisher.Mono;

public interface Desk {
  @Step
  String answer(List<String> questions, int depth);

  @Step
  Mono<String> feed();
}
