package weather;

import dev.spanmint.annotations.AttributeSet;
import java.util.List;

@AttributeSet("acme")
public interface Acme {
  String tenantId();

  int seats();

  List<String> regions();
}
