package amd.extract.apk;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.extract.apk.dex.ApiCallsExtractor;
import amd.extract.apk.dex.CallSitesExtractor;
import amd.extract.apk.dex.CodeExtractor;
import amd.extract.apk.limit.Allowances;
import amd.extract.apk.manifest.ManifestExtractor;
import amd.extract.apk.packaging.AppFile;
import amd.extract.apk.packaging.AppFileExtractor;
import amd.extract.apk.packaging.NestedExtractor;
import amd.extract.apk.packaging.PackagingExtractor;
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
  private static final AndroidPlatform PLATFORM = new AndroidPlatform();

  final Set<Problem> problems = new LinkedHashSet<>();
  private final Map<Class<?>, Optional<?>> facets = new HashMap<>();
  private final Path folder = Files.createTempDirectory("amd-test");
  private final Path file;
  private final List<Extractor<?>> extractors;

  Opened(byte[] bytes) throws IOException {
    this(bytes, Map.of());
  }

  Opened(byte[] bytes, Map<String, String> limits) throws IOException {
    file = Files.write(folder.resolve("app"), bytes);
    Allowances allowances = new Allowances(folder, limits);
    extractors =
        List.of(
            new AppFileExtractor(allowances),
            new ChecksumExtractor(allowances),
            new ManifestExtractor(),
            new PackagingExtractor(),
            new NestedExtractor(),
            new SignersExtractor(),
            new SplitsExtractor(),
            new CodeExtractor(PLATFORM),
            new CallSitesExtractor(),
            new ApiCallsExtractor(PLATFORM));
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
    return problems(bytes, Map.of());
  }

  static Set<Problem> problems(byte[] bytes, Map<String, String> limits) throws IOException {
    try (Opened opened = new Opened(bytes, limits)) {
      opened.extractors.forEach(extractor -> opened.facet(extractor.facet()));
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
            extractors.stream()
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
    // This fails if a temporary file was left in it.
    Files.delete(folder);
  }
}
