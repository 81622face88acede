package amd.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import amd.api.internal.CallSites;
import amd.api.sample.Extractor;
import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Nested;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.api.sample.Trace;
import amd.extract.apk.dex.ApiCallsExtractor;
import amd.extract.apk.dex.CallSitesExtractor;
import amd.extract.apk.dex.CodeExtractor;
import amd.extract.apk.limit.Allowances;
import amd.extract.apk.manifest.ManifestExtractor;
import amd.extract.apk.packaging.AppFileExtractor;
import amd.extract.apk.packaging.NestedExtractor;
import amd.extract.apk.packaging.PackagingExtractor;
import amd.extract.apk.platform.AndroidPlatform;
import amd.extract.facts.FactsReader;
import amd.extract.trace.RecordingReader;
import amd.extract.trace.TraceExtractor;
import amd.extract.trace.strace.LinuxCalls;
import amd.model.file.ModelFormat;
import amd.runtime.inspect.Extractors;
import amd.runtime.inspect.LazyInspection;
import amd.runtime.policy.PolicyFile;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.dtknn.model.ScreenTree;
import amd.stage.fusion.model.Head;
import amd.stage.gru.model.GruModel;
import amd.stage.trees.model.BoostedTrees;
import amd.train.data.Intake;
import amd.train.data.SourceReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the parsers as a scan does. Each may refuse its input, but only in words of its own. */
final class Parsers {
  private static final Path FOLDER = scratch();
  private static final Allowances ALLOWANCES = new Allowances(FOLDER, Map.of());
  private static final AndroidPlatform PLATFORM = new AndroidPlatform();

  /** Without those of signatures, which are apksig's. */
  private static final List<Extractor<?>> EXTRACTORS =
      List.of(
          new AppFileExtractor(ALLOWANCES),
          new ManifestExtractor(),
          new PackagingExtractor(),
          new NestedExtractor(),
          new CodeExtractor(new AndroidPlatform()),
          new ApiCallsExtractor(PLATFORM),
          new CallSitesExtractor(),
          new TraceExtractor());

  private Parsers() {}

  private static Path scratch() {
    try {
      Path folder = Files.createTempDirectory("amd-fuzz-");
      folder.toFile().deleteOnExit();
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path file(String name, byte[] content) throws IOException {
    Path file = FOLDER.resolve(name);
    file.toFile().deleteOnExit();
    Files.deleteIfExists(file);
    return Files.write(file, content);
  }

  static void app(byte[] content) throws IOException {
    inspect(Input.app(file("app", content)));
  }

  static void recording(byte[] content) throws IOException {
    Path file = file("recording", content);
    new RecordingReader().read(file);
    inspect(Input.recording(file));
  }

  /** A scan makes a problem of whatever an extractor throws, so that is caught on its way there. */
  private static void inspect(Input input) {
    List<Throwable> faults = new ArrayList<>();
    try (Inspection sample =
        new LazyInspection(
            input,
            new Extractors(
                EXTRACTORS.stream()
                    .<Extractor<?>>map(each -> new Watched<>(each, faults))
                    .toList()),
            () -> {})) {
      readAll(sample);
    }
    if (!faults.isEmpty()) {
      throw new AssertionError(faults.get(0));
    }
  }

  private record Watched<F>(Extractor<F> extractor, List<Throwable> faults)
      implements Extractor<F> {
    @Override
    public Class<F> facet() {
      return extractor.facet();
    }

    @Override
    public Optional<F> extract(Sample sample, Consumer<Problem> problems) throws IOException {
      try {
        return extractor.extract(sample, problems);
      } catch (RuntimeException | Error fault) {
        faults.add(fault);
        throw fault;
      }
    }
  }

  private static void readAll(Inspection sample) {
    EXTRACTORS.forEach(extractor -> sample.facet(extractor.facet()));
    sample.facet(Trace.class).ifPresent(trace -> trace.forEachStep(step -> {}));
    sample
        .facet(CallSites.class)
        .ifPresent(sites -> sites.callers(Set.of("java.lang.Runtime.exec")));
    for (Nested.Part part : sample.facet(Nested.class).orElse(Nested.NONE).parts()) {
      try (Inspection inner = sample.open(part)) {
        readAll(inner);
      }
    }
  }

  static void facts(byte[] content) throws IOException {
    for (String name : List.of("facts.json", "facts.jsonl")) {
      try (Stream<Input> inputs =
          new FactsReader().read(file(name, content)).orElseGet(Stream::empty)) {
        inputs.forEach(Parsers::inspect);
      }
    }
  }

  static void policy(byte[] content) throws IOException {
    PolicyFile.read(file("policy", content));
  }

  static void table(byte[] content) throws IOException {
    source(file("table.csv", content));
  }

  /** The list of malware comes first, and after a zero byte one app's features. */
  static void drebin(byte[] content) throws IOException {
    int cut = Math.max(0, new String(content, ISO_8859_1).indexOf('\0'));
    Files.createDirectories(FOLDER.resolve("drebin/feature_vectors"));
    Stream.of("drebin", "drebin/feature_vectors")
        .forEach(folder -> FOLDER.resolve(folder).toFile().deleteOnExit());
    file("drebin/sha256_family.csv", Arrays.copyOf(content, cut));
    file(
        "drebin/feature_vectors/" + "ab".repeat(32),
        Arrays.copyOfRange(content, Math.min(content.length, cut + 1), content.length));
    source(FOLDER.resolve("drebin"));
  }

  /** A list of paths would lead out of the folder, so its inspector finds nothing. */
  private static void source(Path path) throws IOException {
    Inspector blind =
        new Inspector() {
          @Override
          public List<Found> find(Path path) {
            return List.of();
          }

          @Override
          public Optional<Stream<Input>> read(Found found) {
            return Optional.empty();
          }

          @Override
          public Inspection open(Input input) {
            return new LazyInspection(input, new Extractors(List.of()), () -> {});
          }
        };
    new SourceReader(blind, PLATFORM, new LinuxCalls())
        .read(path, Intake.keeping(Set.of()), progress -> {});
  }

  /** The length and the checksum are put right, or nothing would get past them. */
  static void model(byte[] content) throws IOException, NoSuchAlgorithmException {
    ByteBuffer sealed = ByteBuffer.wrap(Arrays.copyOf(content, Math.max(content.length, 20) + 32));
    sealed.putLong(12, sealed.limit());
    sealed.put(
        sealed.limit() - 32,
        MessageDigest.getInstance("SHA-256")
            .digest(Arrays.copyOf(sealed.array(), sealed.limit() - 32)));
    Path file = file("model", sealed.array());
    for (ModelFormat<?> format :
        List.of(
            ScreenTree.FORMAT,
            BeliefNetwork.FORMAT,
            BoostedTrees.FORMAT,
            GruModel.FORMAT,
            Head.FORMAT)) {
      if (new String(content, ISO_8859_1).startsWith(format.kind(), 24)) {
        format.read(file);
      }
    }
  }
}
