package dev.spanmint.processor.check;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.Trees;
import java.util.List;

/**
 * Runs the attribute check over method bodies, which no annotation processor can see. javac starts
 * it whenever this jar is on the processor path, even with {@code -proc:none}.
 */
@AutoService(Plugin.class)
public final class CheckPlugin implements Plugin {

  /** Called by javac. */
  public CheckPlugin() {}

  @Override
  public String getName() {
    return "Spanmint";
  }

  @Override
  public boolean autoStart() {
    return true;
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    task.addTaskListener(
        new CheckListener(Trees.instance(task), task.getElements(), List.of(arguments)));
  }
}
