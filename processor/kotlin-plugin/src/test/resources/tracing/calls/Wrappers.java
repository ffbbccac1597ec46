import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Step;
import java.util.List;

public class Wrappers {
  public static class JavaDesk extends KotlinDesk {
    public JavaDesk(Spanmint own) {
      super(own);
    }

    @Step
    public void other() {}
  }

  public static List<String> decorated(Spanmint spanmint, Spanmint own) {
    return use(TracedDesk.wrap(spanmint, new KotlinDesk(own)));
  }

  public static List<String> subclassed(Spanmint spanmint) {
    return use(new TracedWrappers_JavaDesk(spanmint, spanmint));
  }

  public static List<String> extended(Spanmint spanmint) {
    return use(
        new KotlinDesk(spanmint) {
          @Override
          public String answer(List<String> questions, int depth) {
            return super.answer(questions, depth);
          }
        });
  }

  private static List<String> use(Desk desk) {
    return List.of(desk.answer(List.of(), 1), desk.feed().block());
  }
}
