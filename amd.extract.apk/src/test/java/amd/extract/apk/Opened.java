package amd.extract.apk;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.extract.apk.dex.ApiCallsExtractor;
import amd.extract.apk.dex.CallSitesExtractor;
import amd.extract.apk.dex.CodeExtractor;
import amd.extract.apk.manifest.ManifestExtractor;
import amd.extract.apk.platform.AndroidPlatform;
import amd.tools.fixture.Zip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An app's bytes, with this bundle's extractors over them. */
final class Opened implements Sample, AutoCloseable {
  private static final List<Extractor<?>> EXTRACTORS =
      List.of(
          new AppFileExtractor(),
          new ChecksumExtractor(),
          new PackagingExtractor(),
          new SignersExtractor(),
          new ManifestExtractor(),
          new CodeExtractor(),
          new CallSitesExtractor(),
          new ApiCallsExtractor(new AndroidPlatform()));

  final Set<Problem> problems = new LinkedHashSet<>();
  private final Map<Class<?>, Optional<?>> facets = new HashMap<>();
  private final Path file;

  Opened(byte[] bytes) throws IOException {
    file = Files.write(Files.createTempFile("amd-test", ".apk"), bytes);
  }

  /** One facet of an app that has no problem. */
  static <F> F read(Zip app, Class<F> type) throws IOException {
    try (Opened opened = new Opened(app.toBytes())) {
      Optional<F> facet = opened.facet(type);
      assertThat(opened.problems).isEmpty();
      return facet.orElseThrow();
    }
  }

  /** What goes wrong when every facet is asked for. */
  static Set<Problem> problems(byte[] bytes) throws IOException {
    try (Opened opened = new Opened(bytes)) {
      EXTRACTORS.forEach(extractor -> opened.facet(extractor.facet()));
      return opened.problems;
    }
  }

  @Override
  public String name() {
    return "app";
  }

  @Override
  public Optional<Path> file() {
    return Optional.of(file);
  }

  @Override
  public <F> Optional<F> facet(Class<F> type) {
    if (!facets.containsKey(type)) {
      try {
        facets.put(
            type,
            EXTRACTORS.stream()
                .filter(e -> e.facet() == type)
                .findFirst()
                .orElseThrow()
                .extract(this, problems::add));
      } catch (IOException e) {
        problems.add(Problem.of(e));
        facets.put(type, Optional.empty());
      }
    }
    return facets.get(type).map(type::cast);
  }

  @Override
  public void close() throws IOException {
    if (facet(AppFile.class).isPresent()) {
      facet(AppFile.class).get().close();
    }
    Files.delete(file);
  }
}
