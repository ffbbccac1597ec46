package weather;

import dev.spanmint.annotations.Retrieval;
import java.io.IOException;
import java.util.stream.Stream;

public interface Library<D> {
  @Retrieval(dataSource = "almanac")
  Stream<D> search(String query) throws IOException;

  int size();
}
