package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import amd.api.rollout.Budget;
import amd.api.rollout.Comparison;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.Verdict;
import amd.embed.Amd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class RolloutTest {
  private static final Budget ANYTHING = new Budget(1, 1, 1, 1, 1);

  @TempDir Path folder;

  private Amd amd;

  @BeforeEach
  void start() throws IOException {
    amd = Amd.builder().home(folder.resolve("home")).start();
  }

  @AfterEach
  void stop() throws IOException {
    amd.close();
  }

  private Deployment deploy(Plugin plugin, Traffic traffic) throws IOException {
    return amd.deployer().deploy(plugin.writeTo(folder.resolve("a.jar"), folder), traffic);
  }

  private List<Report> scan(int apps) {
    return IntStream.range(0, apps).mapToObj(i -> amd.scan(Live.app(i))).toList();
  }

  private Comparison comparison() {
    return amd.deployer().comparison().orElseThrow();
  }

  private static Set<String> decidedBy(Deployment candidate, List<Report> reports) {
    return reports.stream()
        .filter(report -> report.arm().orElseThrow().equals(candidate.id()))
        .map(Report::file)
        .collect(Collectors.toSet());
  }

  @Test
  void aShadowDecidesNothingAndIsComparedAcrossARestart() throws Exception {
    deploy(Plugin.scoring("static", 0.99), Traffic.shadow());

    assertThat(scan(40))
        .allMatch(
            report ->
                report.verdict() == Verdict.ALLOW && report.arm().orElseThrow().equals("stable"));
    Live.await(() -> comparison().candidate().scans() == 40);
    amd.close();
    start();
    IntStream.range(0, 30).forEach(i -> amd.deployer().label(Live.sha256(i), i < 10));

    assertThat(Live.states(amd.deployer())).containsExactly(Deployment.State.ON_TRIAL);
    assertThat(comparison().changes())
        .isEqualTo(Map.of(new Comparison.Change(Verdict.ALLOW, Verdict.BLOCK), 40L));
    assertThat(comparison().candidate().decided()).isZero();
    assertThat(comparison().stable().recall()).isEqualTo(new Comparison.Rate(0, 10));
    assertThat(comparison().candidate().falseAlarms()).isEqualTo(new Comparison.Rate(20, 20));
    assertThat(comparison().candidate().recall().low()).isCloseTo(0.7225, within(1e-4));
    assertThat(comparison().stable().recall().high()).isCloseTo(0.2775, within(1e-4));
  }

  @Test
  void aShadowSeesAStreamAfterItsScanHasReturned() throws Exception {
    deploy(Plugin.scoring("static", 0.99), Traffic.shadow());
    ScanRequest request =
        amd.request("upload", new ByteArrayInputStream(Files.readAllBytes(Checkout.LOOKALIKE)));

    assertThat(amd.scan(request).verdict()).isEqualTo(Verdict.REVIEW);

    Live.await(() -> Files.notExists(request.input().file().orElseThrow()));
    assertThat(comparison().changes())
        .containsOnlyKeys(new Comparison.Change(Verdict.REVIEW, Verdict.BLOCK));
  }

  @Test
  void aSplitIsStickyWidensAndIsPromoted() throws Exception {
    Deployment candidate =
        deploy(Plugin.scoring("static", 0.99), Traffic.split(20).within(ANYTHING));
    List<Report> reports = scan(2000);
    Set<String> narrow = decidedBy(candidate, reports);

    assertThat(narrow).hasSizeBetween(300, 500).isEqualTo(decidedBy(candidate, scan(2000)));
    assertThat(reports)
        .allMatch(report -> narrow.contains(report.file()) == (report.verdict() == Verdict.BLOCK));
    amd.deployer().route("a", Traffic.split(50).within(ANYTHING));
    assertThat(decidedBy(candidate, scan(2000))).containsAll(narrow).hasSizeBetween(880, 1120);
    amd.deployer().promote("a");
    assertThat(scan(20))
        .allMatch(report -> report.verdict() == Verdict.BLOCK && report.arm().isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "if (true) throw new IllegalStateException(); | errors",
        "if (true) return new Assessment.Abstained(\"no\"); | abstentions",
        "if (true) return Assessment.Scored.of(0.99); | verdicts shifted"
      })
  void aCandidatePastItsBudgetIsRolledBack(String misdeed, String reason) throws Exception {
    deploy(Plugin.turning("static", misdeed), Traffic.split(50));

    scan(200);

    Live.await(() -> Live.states(amd.deployer()).contains(Deployment.State.ROLLED_BACK));
    assertThat(amd.deployer().deployments().get(0).reason().orElseThrow()).contains(reason);
    assertThat(scan(20)).allMatch(report -> report.verdict() == Verdict.ALLOW);
  }

  @Test
  void oneTrialRunsAtATimeAndOneProcessHasAHome() throws Exception {
    amd.deployer().deploy(Checkout.ROOT.resolve("models"), Traffic.shadow());

    assertThatThrownBy(() -> deploy(Plugin.scoring("static", 0.5), Traffic.split(5)))
        .hasMessageContaining("is on trial");
    assertThatThrownBy(this::start).hasMessageContaining("in use");
  }
}
