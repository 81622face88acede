package amd.server.review;

import static org.assertj.core.api.Assertions.assertThat;

import amd.server.Stored;
import amd.server.store.Database;
import amd.server.store.Memory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewsTest {
  @TempDir Path folder;

  private List<String> drawn(String home) throws IOException {
    try (Database database = new Database(folder.resolve(home))) {
      database.write(sql -> Memory.change(sql, "salt", home));
      return LongStream.range(0, 20_000)
          .mapToObj(Stored::hash)
          .filter(new Reviews(database, 5)::isDrawn)
          .toList();
    }
  }

  @Test
  void theSampleHasItsShareAndIsAnotherInEachHome() throws IOException {
    assertThat(drawn("one"))
        .hasSizeBetween(900, 1100)
        .isEqualTo(drawn("one"))
        .isNotEqualTo(drawn("two"));
  }
}
