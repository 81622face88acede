package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.Verdict;
import amd.embed.Amd;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class DeploymentTest {
  @TempDir Path folder;

  private Path plugins;
  private Amd amd;

  @BeforeEach
  void start() throws IOException {
    System.clearProperty("plugin.wake");
    plugins = Files.createDirectory(folder.resolve("plugins"));
    amd = start("runtime.loadTimeoutSeconds=5\nruntime.stageTimeoutSeconds=1\n");
  }

  private Amd start(String settings) throws IOException {
    return Amd.builder()
        .config(Files.writeString(folder.resolve("amd.properties"), settings))
        .plugins(plugins)
        .home(folder.resolve("home"))
        .start();
  }

  @AfterEach
  void stop() throws IOException {
    System.setProperty("plugin.wake", "");
    amd.close();
  }

  private double score() {
    return amd.scan(Live.app(1)).score().orElseThrow();
  }

  private Path jar(Plugin plugin) throws IOException {
    return plugin.writeTo(folder.resolve("a.jar"), folder);
  }

  @Test
  void aFileThatIsPutThereServesAndTakingItOutBringsBackTheOld() throws Exception {
    double builtIn = score();

    Files.copy(jar(Plugin.scoring("static", 0.91)), plugins.resolve("a.jar"));
    Live.await(() -> score() == 0.91);
    Files.delete(plugins.resolve("a.jar"));
    Live.await(() -> score() == builtIn);

    assertThat(Live.states(amd.deployer())).containsExactly(Deployment.State.RETIRED);
  }

  @Test
  void anOverwrittenVersionComesBackAndARolledBackOneStaysOutAcrossARestart() throws Exception {
    Plugin.scoring("static", 0.91).writeTo(plugins.resolve("a.jar"), folder);
    Live.await(() -> score() == 0.91);
    Plugin.scoring("static", 0.92).writeTo(plugins.resolve("a.jar"), folder);
    Live.await(() -> score() == 0.92);

    Deployment out = amd.deployer().rollBack("a");
    assertThat(score()).isEqualTo(0.91);
    amd.close();
    amd = start("");

    assertThat(score()).isEqualTo(0.91);
    Deployment first = amd.deployer().deployments().get(0);
    amd.deployer().promote(out.id());
    assertThat(score()).isEqualTo(0.92);
    amd.deployer().promote(first.id());
    amd.close();
    amd = start("");
    assertThat(score()).isEqualTo(0.91);
  }

  @Test
  void aHalfCopiedFileIsRefusedAndServesOnceItIsWhole() throws Exception {
    byte[] whole = Files.readAllBytes(jar(Plugin.scoring("static", 0.91)));

    Files.write(plugins.resolve("a.jar"), Arrays.copyOf(whole, whole.length / 2));
    Live.await(() -> !amd.deployer().deployments().isEmpty());
    assertThat(amd.deployer().deployments().get(0).reason().orElseThrow()).contains("cut off");
    Files.write(plugins.resolve("a.jar"), whole);

    Live.await(() -> score() == 0.91);
  }

  @Test
  void aRetiredBundleAndItsClassesAreCollected() throws Exception {
    String usesAService =
        "context.getService(context.getServiceReference(Inspector.class));"
            + " System.getProperties().put(\"plugin.parts\", List.of(new java.lang.ref.WeakReference<>(context.getBundle()), new java.lang.ref.WeakReference<>(getClass())));";
    amd.deployer()
        .deploy(
            jar(Plugin.of(usesAService + Plugin.scoring("static", 0.91).registration())),
            Traffic.all());
    List<?> parts = (List<?>) System.getProperties().remove("plugin.parts");
    assertThat(score()).isEqualTo(0.91);

    amd.deployer().rollBack("a");

    Live.await(
        () -> {
          System.gc();
          return parts.stream().allMatch(part -> ((WeakReference<?>) part).get() == null);
        });
  }

  static Stream<Arguments> unfit() {
    String extractor =
        "context.registerService(Extractor.class.getName(), new Extractor<Code>() { public Class<Code> facet() { return Code.class; }"
            + " public Optional<Code> extract(Sample s, java.util.function.Consumer<Problem> p) { throw new Error(\"bad extractor\"); } }, null);";
    return Stream.of(
        Arguments.of(
            Plugin.stage("static", "throw new IllegalStateException(\"broken\");"), "broken"),
        Arguments.of(
            Plugin.scoring("static", 0.5).needingApi("[2,3)"), "another version of amd.api"),
        Arguments.of(Plugin.stage("static", "return Assessment.Scored.of(Double.NaN);"), "NaN"),
        Arguments.of(Plugin.stage("static", "hang(); return null;"), "hangs"),
        Arguments.of(Plugin.of("hang();"), "hangs"),
        Arguments.of(Plugin.of("throw new Exception(\"no licence\");"), "no licence"),
        Arguments.of(Plugin.of(""), "offers nothing"),
        Arguments.of(
            Plugin.of("context.registerService(Fusion.class, all -> null, null);"), "role fusion"),
        Arguments.of(Plugin.of(extractor), "bad extractor"));
  }

  @ParameterizedTest
  @MethodSource("unfit")
  void anUnfitCandidateIsRefusedWithItsReasonAndTheOldOneServes(Plugin plugin, String reason)
      throws Exception {
    amd.deployer().deploy(jar(Plugin.scoring("static", 0.91)), Traffic.all());

    assertThatThrownBy(() -> amd.deployer().deploy(jar(plugin), Traffic.all()))
        .hasMessageContaining(reason);

    assertThat(score()).isEqualTo(0.91);
    assertThat(Live.states(amd.deployer()))
        .containsExactly(Deployment.State.SERVING, Deployment.State.REFUSED);
  }

  @Test
  void fusionAndModelsSwapTheSameWay() throws Exception {
    Path model =
        Files.copy(
            Checkout.ROOT.resolve("models/static.dbn.model"), folder.resolve("static.dbn.model"));
    amd.deployer()
        .deploy(
            jar(
                Plugin.of(
                    "context.registerService(Fusion.class, all -> new Fused(0.33, Fused.Method.SCORES), null);")),
            Traffic.all());
    amd.deployer().deploy(model, Traffic.all());
    Files.write(model, Arrays.copyOf(Files.readAllBytes(model), 1000));

    assertThatThrownBy(() -> amd.deployer().deploy(model, Traffic.all()))
        .hasMessageContaining("cut off after 1000");
    assertThat(score()).isEqualTo(0.33);
    assertThat(amd.stages()).filteredOn(stage -> stage.role().equals("static")).hasSize(2);
  }

  @Test
  void aBundleCanUseAnotherOnlyWithinItsOwnCandidate() throws Exception {
    Plugin library = Plugin.scoring("vendor", 0).with("Provide-Capability", "library");
    Plugin user = Plugin.scoring("static", 0.91).with("Require-Capability", "library");
    amd.deployer().deploy(library.writeTo(folder.resolve("library.jar"), folder), Traffic.shadow());

    assertThatThrownBy(() -> amd.deployer().deploy(jar(user), Traffic.all()))
        .hasMessageContaining("library");

    library.writeTo(folder.resolve("both/library.jar"), folder);
    amd.deployer()
        .deploy(user.writeTo(folder.resolve("both/user.jar"), folder).getParent(), Traffic.all());
    assertThat(score()).isEqualTo(0.91);
  }

  @Test
  void takingAFileOutLeavesAVersionFromElsewhereAndABrokenFileBlocksNoRestart() throws Exception {
    amd.deployer().deploy(jar(Plugin.scoring("static", 0.91)), Traffic.all());
    Plugin.scoring("static", 0.92).writeTo(plugins.resolve("a.jar"), folder);
    Live.await(() -> score() == 0.92);
    amd.close();
    Files.writeString(plugins.resolve("a.jar"), "broken");
    amd = start("");
    assertThat(score()).isEqualTo(0.92);

    Files.delete(plugins.resolve("a.jar"));

    Live.await(() -> score() == 0.91);
  }

  @Test
  void aNameAlonePromotesTheVersionOnTrial() throws Exception {
    amd.deployer().deploy(jar(Plugin.scoring("static", 0.91)), Traffic.shadow());
    amd.deployer().deploy(jar(Plugin.scoring("static", 0.92)), Traffic.all());

    amd.deployer().promote("a");

    assertThat(score()).isEqualTo(0.91);
  }

  @Test
  void anExtractorSwapsTheSameWay() throws Exception {
    String seesNoPermission =
        "context.registerService(Extractor.class.getName(), new Extractor<Manifest>() { public Class<Manifest> facet() { return Manifest.class; }"
            + " public Optional<Manifest> extract(Sample s, java.util.function.Consumer<Problem> p) {"
            + " return Optional.of(Manifest.of(Optional.of(Set.of()), Optional.empty())); } }, null);";

    amd.deployer().deploy(jar(Plugin.of(seesNoPermission)), Traffic.all());
    assertThat(amd.scan(Checkout.LOOKALIKE).verdict()).isEqualTo(Verdict.ALLOW);
    amd.deployer().rollBack("a");
    assertThat(amd.scan(Checkout.LOOKALIKE).verdict()).isEqualTo(Verdict.REVIEW);
  }

  @Test
  void aShadowThatTimesOutDelaysNoScanAndIsRolledBack() throws Exception {
    amd.deployer().deploy(jar(Plugin.turning("static", "hang();")), Traffic.shadow());

    assertThat(IntStream.range(0, 2).mapToObj(i -> amd.scan(Live.app(i)).verdict()))
        .containsOnly(Verdict.ALLOW);

    Live.await(() -> Live.states(amd.deployer()).contains(Deployment.State.ROLLED_BACK));
    assertThat(amd.deployer().deployments().get(0).reason().orElseThrow()).contains("time-outs");
  }

  @Test
  void aStageThatOverrunsIsAProblemAndOneWhoseCallsPileUpIsSuspended() throws Exception {
    amd.deployer().deploy(jar(Plugin.turning("vendor", "hang();")), Traffic.all());

    List<Report> reports = IntStream.range(0, 4).mapToObj(i -> amd.scan(Live.app(i))).toList();

    assertThat(reports)
        .allMatch(report -> report.verdict() == Verdict.UNKNOWN && report.score().isPresent());
    assertThat(reports.get(0).problems()).extracting(Problem::code).containsExactly("timeout");
    Live.await(() -> Live.states(amd.deployer()).contains(Deployment.State.ROLLED_BACK));
    assertThat(amd.deployer().deployments().get(0).reason().orElseThrow()).contains("suspended");
    assertThat(amd.scan(Live.app(5)).verdict()).isEqualTo(Verdict.ALLOW);
  }

  @Test
  void aCallPastItsDeadlineKeepsItsInputUntilItReallyEnds() throws Exception {
    amd.deployer()
        .deploy(
            jar(Plugin.turning("vendor", "System.setProperty(\"plugin.entered\", \"\"); hang();")),
            Traffic.all());
    AtomicBoolean released = new AtomicBoolean();

    Report report =
        amd.scan(
            Live.app(1)
                .within(Duration.ofMillis(500))
                .referencedAs("mine")
                .releasing(() -> released.set(true)));

    assertThat(report.problems())
        .containsExactly(new Problem("timeout", "the scan passed its deadline of 500 ms"));
    assertThat(report.reference()).hasValue("mine");
    assertThat(released.get()).isEqualTo(System.clearProperty("plugin.entered") == null);
    System.setProperty("plugin.wake", "");
    Live.await(released::get);
  }

  @Test
  void withTrustedSignersOnlyTheirWholeBundlesRun() throws Exception {
    Keys keys = Keys.make(folder);
    amd.close();
    amd = start("runtime.trustedSigners=" + keys.fingerprint());
    Path jar = jar(Plugin.scoring("static", 0.91));

    assertThatThrownBy(() -> amd.deployer().deploy(jar, Traffic.all()))
        .hasMessageContaining("not wholly signed");
    keys.sign(jar);
    amd.deployer().deploy(jar, Traffic.all());
    Keys.tool("jar", "-uf", jar, "-C", folder, "amd.properties");
    assertThatThrownBy(() -> amd.deployer().deploy(jar, Traffic.all()))
        .hasMessageContaining("not wholly signed");
    assertThat(score()).isEqualTo(0.91);
  }
}
