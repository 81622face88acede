package amd.itest;

import static org.junit.Assert.assertEquals;

import amd.api.rollout.Deployer;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.api.sample.Input;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.stage.Fused;
import amd.model.dense.Affine;
import amd.model.file.StoredModel;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.fusion.model.Head;
import amd.stage.gru.model.GruModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.BundleContext;
import org.osgi.framework.SynchronousBundleListener;

/**
 * The ONNX bundle takes over both networks and gives them back, in a real Felix, while scans run.
 */
@RunWith(PaxExam.class)
public class HotSwapTest {
  private static final int THREADS = 4;
  private static final int SWAPS = 3;

  @Inject private Detector detector;
  @Inject private Deployer deployer;
  @Inject private BundleContext context;

  @Configuration
  public Option[] bundles() throws IOException {
    return FelixTest.scanner();
  }

  /**
   * A head with random weights on the default networks' embeddings. Any change in those shows in
   * it.
   */
  private static Path head(Path folder) throws IOException {
    Path models = Checkout.ROOT.resolve("models");
    StoredModel<BeliefNetwork> belief =
        BeliefNetwork.FORMAT.read(models.resolve("static.dbn.model"));
    StoredModel<GruModel> recurrent = GruModel.FORMAT.read(models.resolve("dynamic.gru.model"));
    Random random = new Random(1);
    float[][] weights =
        new float
            [belief.model().output().weights().length
                + recurrent.model().network().output().weights().length]
            [];
    Arrays.setAll(weights, i -> new float[] {random.nextFloat() - 0.5f});
    Path file = folder.resolve("fusion.head.model");
    Head.FORMAT.write(
        file,
        new Head(
            List.of(belief.space(), recurrent.space()),
            List.of(),
            new Affine(weights, new float[1])),
        belief.release());
    return file;
  }

  @Test(timeout = 300_000)
  public void noScanFailsScoresAgreeAndFusionIsNeverTouched() throws Exception {
    Path folder = Files.createTempDirectory(Checkout.ROOT.resolve("itest/target"), "swap");
    Path log = Files.writeString(folder.resolve("run.strace"), Logs.harmless(130));
    ScanRequest request =
        new ScanRequest(Input.app(Checkout.LOOKALIKE).withRecordings(List.of(log)), false);
    deployer.deploy(head(folder), Traffic.all());
    deployer.deploy(Checkout.jar("amd.lib.ort"), Traffic.all());
    Report before = detector.scan(request);
    List<String> touched = new CopyOnWriteArrayList<>();
    context.addBundleListener(
        (SynchronousBundleListener) event -> touched.add(event.getBundle().getSymbolicName()));
    BlockingQueue<Report> reports = new LinkedBlockingQueue<>();
    AtomicBoolean swapping = new AtomicBoolean(true);
    Runnable scanning =
        () -> {
          while (swapping.get()) {
            reports.add(detector.scan(request));
          }
        };
    List<CompletableFuture<Void>> scanners =
        Stream.generate(
                () -> CompletableFuture.runAsync(scanning, task -> new Thread(task).start()))
            .limit(THREADS)
            .toList();

    try {
      for (int swap = 0; swap < SWAPS; swap++) {
        Deployment onnx = deployer.deploy(Checkout.jar("amd.alt.onnx"), Traffic.all());
        checkUntil(
            List.of("amd.stage.dtknn", "amd.alt.onnx", "amd.stage.trees", "amd.alt.onnx"),
            reports,
            before);
        deployer.rollBack(onnx.name());
        checkUntil(FelixTest.bundlesIn(before), reports, before);
      }
    } finally {
      swapping.set(false);
    }

    scanners.forEach(CompletableFuture::join);
    reports.forEach(report -> check(report, before));
    assertEquals(Set.of("amd.alt.onnx"), Set.copyOf(touched));
  }

  private static void checkUntil(List<String> bundles, BlockingQueue<Report> reports, Report before)
      throws InterruptedException {
    for (int seen = 0; seen < 20; ) {
      Report report = reports.take();
      check(report, before);
      seen += FelixTest.bundlesIn(report).equals(bundles) ? 1 : 0;
    }
  }

  private static void check(Report report, Report before) {
    assertEquals(List.of(), report.problems());
    assertEquals(Fused.Method.EMBEDDINGS, report.fused().orElseThrow().method());
    assertEquals(before.score().orElseThrow(), report.score().orElseThrow(), 1e-5);
    for (int stage = 0; stage < before.stages().size(); stage++) {
      assertEquals(
          before.stages().get(stage).score().orElseThrow(),
          report.stages().get(stage).score().orElseThrow(),
          1e-5);
    }
    // Both roles change in one step.
    assertEquals(
        FelixTest.bundlesIn(report).get(1).equals("amd.alt.onnx"),
        FelixTest.bundlesIn(report).get(3).equals("amd.alt.onnx"));
  }
}
