package amd.itest;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import amd.api.rollout.Conformance;
import amd.api.rollout.Deployer;
import amd.api.rollout.Traffic;
import amd.api.sample.Input;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageResult;
import amd.api.stage.ModelName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;

/** Each add-on, deployed into a running scanner that has no DL4J. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class AddonDeploymentTest {
  @Inject private Detector detector;
  @Inject private Deployer deployer;

  @Configuration
  public Option[] bundles() throws IOException, InterruptedException {
    Addons.train();
    return FelixTest.scanner();
  }

  private StageResult scan(Path app, String role) {
    Report report =
        detector.scan(
            new ScanRequest(Input.app(app).withRecordings(Addons.recordings(app)), false));
    assertEquals(List.of(), report.problems());
    return report.stages().stream()
        .filter(result -> result.stage().role().equals(role))
        .findFirst()
        .orElseThrow();
  }

  private void deploysAndServes(String role) throws IOException {
    Path bundle = Addons.PLUGINS.resolve("amd.addon." + role + ".jar");
    deployer.deploy(Addons.PLUGINS.resolve("amd.lib.ort.jar"), Traffic.all());
    deployer.deploy(bundle, Traffic.all());
    String advice = role.equals("sequence") ? "reads only the calls in a sandbox" : "amd train";
    assertTrue(scan(Addons.SPY, role).reason().orElseThrow().contains(advice));

    Path model = new ModelName(role, role).in(Addons.MODELS);
    deployer.deploy(model, Traffic.all());
    StageResult spy = scan(Addons.SPY, role);
    assertEquals("amd.addon." + role, spy.stage().bundle());
    assertTrue(spy.score().orElseThrow() > 0.5);
    assertEquals("Spyware", spy.family().orElseThrow().name());
    assertTrue(scan(Addons.HARMLESS, role).score().orElseThrow() < 0.5);

    List<Conformance> kit = deployer.check(Optional.of(model));
    assertEquals(7, kit.size());
    assertEquals(List.of(), kit.stream().flatMap(rule -> rule.violation().stream()).toList());

    // Another build of the bundle takes over, and the model goes on as it was.
    Path rebuilt =
        Files.copy(
            bundle,
            Addons.FOLDER.resolve(bundle.getFileName()),
            StandardCopyOption.REPLACE_EXISTING);
    Files.write(rebuilt, new byte[1], StandardOpenOption.APPEND);
    deployer.deploy(rebuilt, Traffic.all());
    assertEquals(spy.score(), scan(Addons.SPY, role).score());
  }

  @Test
  public void theFrequencyNetworkServes() throws IOException {
    deploysAndServes("frequency");
  }

  @Test
  public void theImageNetworkServes() throws IOException {
    deploysAndServes("image");
  }

  @Test
  public void theSequenceNetworkServes() throws IOException {
    deploysAndServes("sequence");
  }

  @Test
  public void theTrafficDetectorServes() throws IOException {
    deploysAndServes("traffic");
  }
}
