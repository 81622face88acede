package amd.itest;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import amd.api.sample.ApiCalls;
import amd.api.sample.Extractor;
import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageResult;
import amd.api.scan.Verdict;
import amd.api.stage.Assessment;
import amd.api.stage.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.CoreOptions;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;

/** The scanner's bundles in a real Felix. Each test leaves them as it found them. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class FelixTest {
  @Inject private Detector detector;
  @Inject private BundleContext context;

  @Configuration
  public Option[] bundles() throws IOException {
    return scanner();
  }

  static Option[] scanner() throws IOException {
    List<Option> options =
        new ArrayList<>(
            List.of(
                CoreOptions.junitBundles(),
                CoreOptions.systemProperty("amd.root").value(Checkout.ROOT.toString()),
                CoreOptions.systemProperty("amd.version").value(System.getProperty("amd.version")),
                CoreOptions.workingDirectory("target/exam")));
    Checkout.bundles("scan")
        .forEach(jar -> options.add(CoreOptions.bundle(jar.toUri().toString())));
    return options.toArray(Option[]::new);
  }

  private Bundle bundle(String name) {
    return Stream.of(context.getBundles())
        .filter(bundle -> name.equals(bundle.getSymbolicName()))
        .findFirst()
        .orElseThrow();
  }

  private Report scanWithout(String name, Path app) throws BundleException {
    bundle(name).stop();
    try {
      return detector.scan(ScanRequest.of(app));
    } finally {
      bundle(name).start();
    }
  }

  private ServiceRegistration<Stage> register(String role, Stage stage) {
    return context.registerService(
        Stage.class,
        stage,
        new Hashtable<>(Map.of(Stage.ROLE, role, Constants.SERVICE_RANKING, 10)));
  }

  static List<String> bundlesIn(Report report) {
    return report.stages().stream().map(result -> result.stage().bundle()).toList();
  }

  @Test
  public void theDefaultModelsFlagTheLookalikeAndClearAPlainApp() {
    Report lookalike = detector.scan(ScanRequest.of(Checkout.LOOKALIKE));
    Report notes = detector.scan(ScanRequest.of(Checkout.NOTES));

    assertTrue(lookalike.verdict().isDetection());
    assertEquals(
        List.of("amd.stage.dtknn", "amd.stage.dbn", "amd.stage.trees", "amd.stage.gru"),
        bundlesIn(lookalike));
    assertEquals(Verdict.ALLOW, notes.verdict());
    assertEquals(StageResult.Outcome.SKIPPED, notes.stages().get(1).outcome());
  }

  @Test
  public void stoppingTheStaticStageChangesTheReportUntilItStartsAgain() throws BundleException {
    Report before = detector.scan(ScanRequest.of(Checkout.LOOKALIKE));
    Report without = scanWithout("amd.stage.dbn", Checkout.LOOKALIKE);
    Report after = detector.scan(ScanRequest.of(Checkout.LOOKALIKE));

    assertEquals(
        List.of("amd.stage.dtknn", "amd.stage.trees", "amd.stage.gru"), bundlesIn(without));
    assertEquals(Problem.STAGE_MISSING, without.problems().get(0).code());
    assertNotEquals(before.pipeline(), without.pipeline());
    assertNotEquals(before.score(), without.score());
    assertEquals(before.pipeline(), after.pipeline());
    assertEquals(before.score(), after.score());
  }

  @Test
  public void withoutTheScreenEveryAppMeetsTheStaticStage() throws BundleException {
    Report report = scanWithout("amd.stage.dtknn", Checkout.NOTES);

    assertEquals(List.of("amd.stage.dbn", "amd.stage.trees", "amd.stage.gru"), bundlesIn(report));
    assertEquals(StageResult.Outcome.SCORED, report.stages().get(0).outcome());
    assertEquals(Verdict.ALLOW, report.verdict());
  }

  @Test
  public void withoutFusionOrTheExtractorNothingIsAllowed() throws BundleException {
    assertEquals(Verdict.UNKNOWN, scanWithout("amd.stage.fusion", Checkout.NOTES).verdict());
    assertEquals(Verdict.UNKNOWN, scanWithout("amd.extract.apk", Checkout.NOTES).verdict());
  }

  @Test
  public void withoutTheDynamicStageOrTheTraceExtractorARecordedAppIsNotAllowed()
      throws BundleException {
    ScanRequest recorded =
        new ScanRequest(Input.app(Checkout.NOTES).withRecordings(List.of(Checkout.NOTES)), false);
    for (String name : List.of("amd.stage.gru", "amd.extract.trace")) {
      bundle(name).stop();
      Verdict verdict = detector.scan(recorded).verdict();
      bundle(name).start();

      assertNotEquals(Verdict.ALLOW, verdict);
    }
  }

  @Test
  public void aStageOfHigherRankServesAndTheOldOneComesBack() {
    ServiceRegistration<Stage> lenient =
        register(Stage.STATIC, sample -> Assessment.Scored.of(0.1));
    Verdict replaced = detector.scan(ScanRequest.of(Checkout.LOOKALIKE)).verdict();
    lenient.unregister();

    assertEquals(Verdict.ALLOW, replaced);
    assertTrue(detector.scan(ScanRequest.of(Checkout.LOOKALIKE)).verdict().isDetection());
  }

  @Test(timeout = 120_000)
  public void aStageIsNotLetGoWhileAScanUsesIt() throws InterruptedException {
    CompletableFuture<Void> entered = new CompletableFuture<>();
    CompletableFuture<Double> score = new CompletableFuture<>();
    ServiceRegistration<Stage> slow =
        register(
            "slow",
            sample -> {
              entered.complete(null);
              return Assessment.Scored.of(score.join());
            });
    CompletableFuture<Report> scan =
        CompletableFuture.supplyAsync(() -> detector.scan(ScanRequest.of(Checkout.NOTES)));
    entered.join();
    Thread unregister = new Thread(slow::unregister);
    unregister.start();
    while (detector.stages().stream().anyMatch(stage -> stage.role().equals("slow"))) {
      Thread.onSpinWait();
    }

    assertEquals(Verdict.ALLOW, detector.scan(ScanRequest.of(Checkout.NOTES)).verdict());
    unregister.join(200);
    assertTrue(unregister.isAlive());
    score.complete(0.8);
    unregister.join();
    assertEquals(Verdict.REVIEW, scan.join().verdict());
  }

  @Test
  public void aDefaultScanOpensNoCode() {
    AtomicBoolean asked = new AtomicBoolean();
    Extractor<ApiCalls> spy =
        new Extractor<>() {
          @Override
          public Class<ApiCalls> facet() {
            return ApiCalls.class;
          }

          @Override
          public Optional<ApiCalls> extract(Sample sample, Consumer<Problem> problems) {
            asked.set(true);
            return Optional.empty();
          }
        };
    ServiceRegistration<?> extractor =
        context.registerService(
            Extractor.class.getName(), spy, new Hashtable<>(Map.of(Constants.SERVICE_RANKING, 10)));
    detector.scan(ScanRequest.of(Checkout.LOOKALIKE));
    boolean byDefault = asked.get();
    ServiceRegistration<Stage> reader =
        register(
            "calls",
            sample ->
                Assessment.Scored.of(sample.facet(ApiCalls.class).orElseThrow().methods().size()));
    Report report = detector.scan(ScanRequest.of(Checkout.LOOKALIKE));
    reader.unregister();
    extractor.unregister();

    assertFalse(byDefault);
    assertTrue(asked.get());
    assertEquals(List.of(), report.problems());
  }
}
