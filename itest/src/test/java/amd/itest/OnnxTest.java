package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.train.Release;
import amd.model.dense.Logistic;
import amd.model.feature.Feature;
import amd.model.file.StoredModel;
import amd.model.onnx.ExportedModel;
import amd.stage.dbn.model.BeliefNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OnnxTest {
  @TempDir static Path folder;

  private static Path plugins;
  private static Path apps;
  private static List<Double> expected;

  @BeforeAll
  static void scanInPlainJava() throws Exception {
    plugins = Files.createDirectory(folder.resolve("plugins"));
    for (String bundle : List.of("amd.alt.onnx", "amd.lib.ort")) {
      Files.copy(Checkout.jar(bundle), plugins.resolve(bundle + ".jar"));
    }
    apps = Files.createDirectory(folder.resolve("apps"));
    Files.copy(Checkout.LOOKALIKE, apps.resolve("a.apk"));
    Files.copy(Checkout.NOTES, apps.resolve("b.apk"));
    for (int i = 0; i < 8; i++) {
      Files.writeString(
          apps.resolve(i + ".strace"), Logs.of(new Random(i), 5 + 20 * i, OptionalInt.empty()));
    }
    expected = scores();
  }

  private static List<Double> scores(Object... options) throws Exception {
    Command scan =
        Command.run(
            Stream.concat(
                    Stream.of("scan", "--full", "--format", "jsonl", "--threads", 8, apps),
                    Stream.of(options))
                .toArray());
    assertThat(scan.err()).isEmpty();
    assertThat(scan.out().contains("\"amd.stage.dbn\"")).isEqualTo(options.length == 0);
    return scan.values("score").stream().map(Double::valueOf).toList();
  }

  private static Path config(String settings) throws IOException {
    return Files.writeString(folder.resolve("amd.properties"), settings);
  }

  @ParameterizedTest
  @CsvSource({"fp32, 1e-5", "fp16, 0.002", "int8, 0.02", "qnn, 0.05"})
  void anExportScoresAsItsSourceAndThePackedOnesAreUpToDate(String precision, double tolerance)
      throws Exception {
    Path out = folder.resolve(precision);
    assertThat(Command.run("export", "--precision", precision, "--out", out).err()).isEmpty();

    assertThat(scores("--plugins", plugins, "--models", out))
        .zipSatisfy(
            expected, (score, source) -> assertThat(score).isCloseTo(source, within(tolerance)));
    for (String model : List.of("static.onnx.model", "dynamic.onnx.model")) {
      if (Set.of("fp32", "qnn").contains(precision)) {
        assertThat(Checkout.ROOT.resolve("models").resolve(precision).resolve(model))
            .hasSameBinaryContentAs(out.resolve(model));
      }
    }
  }

  @Test
  void batchesGiveTheSameScoresAndTheStagesKeepTheRules() throws Exception {
    Path config = config("plugin.onnx.batch = 8");

    assertThat(scores("--plugins", plugins, "--config", config))
        .zipSatisfy(expected, (score, source) -> assertThat(score).isCloseTo(source, within(1e-5)));
    assertThat(Command.run("stages", "check", "--plugins", plugins, "--config", config).status())
        .isZero();
  }

  @Test
  void heavyPruningGivesUpTheSourcesSpace() throws Exception {
    Command.run("export", "--prune", 0.5, "--out", folder.resolve("pruned"));

    assertThat(
            ExportedModel.FORMAT.read(folder.resolve("pruned/static.onnx.model")).model().space())
        .isNotEqualTo(
            BeliefNetwork.FORMAT.read(Checkout.ROOT.resolve("models/static.dbn.model")).space());
  }

  @ParameterizedTest
  @ValueSource(strings = {"cuda", "qnn"})
  void aProviderThatIsNotThereIsRefused(String provider) throws Exception {
    Command scan =
        Command.run(
            "scan",
            "--plugins",
            plugins,
            "--config",
            config("plugin.onnx.provider = " + provider),
            Checkout.NOTES);

    assertThat(scan.err())
        .contains("amd.alt.onnx is refused", "has no " + provider + " provider")
        .hasLineCount(1);
    assertThat(scan.status()).isEqualTo(2);
  }

  @Test
  void aGraphFromElsewhereServesByItsDescription() throws Exception {
    Path models = Files.createDirectory(folder.resolve("external"));
    StoredModel<ExportedModel> packed =
        ExportedModel.FORMAT.read(Checkout.ROOT.resolve("models/fp32/static.onnx.model"));
    Files.write(models.resolve("net.onnx"), packed.model().graph());
    List<String> features =
        ((ExportedModel.Features) packed.model().inputs())
            .encoder().features().stream().map(Feature::name).toList();
    Path description = models.resolve("static.external.model");
    String start = "graph = net.onnx\noutput = logOdds\nvalues = logits\nfeatures = ";

    Path alone = Files.createDirectory(folder.resolve("alone"));
    ExportedModel.FORMAT.write(
        alone.resolve("static.onnx.model"),
        packed.model(),
        new Release(packed.release().calibration(), 0, List.of()));
    Files.writeString(description, start + String.join(", ", features));
    double raw = Logistic.logOdds(scores("--plugins", plugins, "--models", models).get(8));
    Files.writeString(description, start + features.get(0));

    assertThat(packed.release().calibration().score(raw))
        .isCloseTo(scores("--plugins", plugins, "--models", alone).get(8), within(1e-5));
    assertThat(Command.run("scan", "--plugins", plugins, "--models", models, Checkout.NOTES).err())
        .contains("it lists 1 features", "[" + features.size() + "]");
  }
}
