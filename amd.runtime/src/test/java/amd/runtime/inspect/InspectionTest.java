package amd.runtime.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Extractor;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest {
  @TempDir Path folder;

  private final AtomicInteger calls = new AtomicInteger();

  private <F> Extractor<F> extractor(Class<F> type, Callable<F> body) {
    return new Extractor<>() {
      @Override
      public Class<F> facet() {
        return type;
      }

      @Override
      public Optional<F> extract(Sample sample, Consumer<Problem> problems) throws IOException {
        calls.incrementAndGet();
        try {
          return Optional.ofNullable(body.call());
        } catch (Exception e) {
          throw new IOException(e.getMessage());
        }
      }
    };
  }

  private static Inspection open(Extractor<?>... extractors) {
    return new LazyInspection(
        Input.app(Path.of("a.apk")), new Extractors(List.of(extractors)), () -> {});
  }

  @Test
  void aFacetIsMadeOnFirstUseAndOnceByTheBestExtractorThatAnswers() {
    Inspection sample =
        open(
            extractor(Integer.class, () -> 1),
            extractor(String.class, () -> null),
            extractor(String.class, () -> "second"),
            extractor(String.class, () -> "third"));
    assertThat(calls).hasValue(0);

    assertThat(sample.facet(String.class)).hasValue("second");
    assertThat(sample.facet(String.class)).hasValue("second");
    assertThat(calls).hasValue(2);
  }

  @Test
  void aFailureIsOneProblemAndIsNotRetried() {
    Inspection sample =
        open(
            extractor(
                String.class,
                () -> {
                  throw new IOException("bad table");
                }));

    assertThat(sample.facet(String.class)).isEmpty();
    assertThat(sample.facet(String.class)).isEmpty();
    assertThat(sample.problems()).containsExactly(new Problem("unreadable", "bad table"));
    assertThat(calls).hasValue(1);
  }

  @Test
  void anOpenFacetIsClosedWithItsSample() {
    AtomicBoolean closed = new AtomicBoolean();
    try (Inspection sample = open(extractor(Closeable.class, () -> () -> closed.set(true)))) {
      sample.facet(Closeable.class);
      assertThat(closed).isFalse();
    }
    assertThat(closed).isTrue();
  }

  @Test
  void aWalkIsSortedAndSurvivesALoopOfLinks() throws IOException {
    Path inner = Files.createDirectory(folder.resolve("b"));
    Files.createSymbolicLink(inner.resolve("loop"), folder);
    List<Path> files =
        List.of(
            Files.createFile(folder.resolve("a")),
            Files.createFile(inner.resolve("x")),
            Files.createFile(folder.resolve("c")));

    assertThat(FolderWalk.files(folder, none -> List.of())).isEqualTo(files);
    assertThat(FolderWalk.files(folder.resolve("missing"), none -> List.of()))
        .containsExactly(folder.resolve("missing"));
  }
}
