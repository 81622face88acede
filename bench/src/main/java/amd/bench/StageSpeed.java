package amd.bench;

import amd.api.rollout.Deployer;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Manifest;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.stage.Assessment;
import amd.api.stage.ModelLoader;
import amd.api.stage.ModelName;
import amd.api.stage.Stage;
import amd.model.file.ModelsOutput;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Takes an app, a recording, a plugins folder and some models folders. Times the models for the
 * static and the dynamic role, at a batch of 1, on an input whose facets are in memory.
 */
@Component(property = "name=stage-speed")
public final class StageSpeed implements ToolProvider {
  private static final int ROUNDS = 8;

  private final BundleContext context;
  private final Inspector inspector;
  private final Deployer deployer;

  @Activate
  public StageSpeed(
      BundleContext context, @Reference Inspector inspector, @Reference Deployer deployer) {
    this.context = context;
    this.inspector = inspector;
    this.deployer = deployer;
  }

  @Override
  public String name() {
    return "stage-speed";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    try (Inspection sample =
        inspector.open(Input.app(Path.of(args[0])).withRecordings(List.of(Path.of(args[1]))))) {
      List<Step> steps = new ArrayList<>();
      sample.facet(Trace.class).orElseThrow().forEachStep(steps::add);
      Input input =
          Input.facts("app", List.of(sample.facet(Manifest.class).orElseThrow()))
              .with(Trace.class, steps::forEach);
      deployer.deployAll(Path.of(args[2]), false);
      time(Stage.STATIC, 20_000, input, args, out);
      time(Stage.DYNAMIC, 100, input, args, out);
      return 0;
    } catch (IOException | InvalidSyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private Stage load(Path folder, String role) throws IOException, InvalidSyntaxException {
    ModelName name =
        ModelsOutput.models(folder).stream()
            .flatMap(file -> ModelName.of(file).stream())
            .filter(each -> each.role().equals(role))
            .findFirst()
            .orElseThrow();
    return context
        .getService(
            context
                .getServiceReferences(ModelLoader.class, "(kind=" + name.kind() + ")")
                .iterator()
                .next())
        .load(name.in(folder));
  }

  private void time(String role, int calls, Input input, String[] args, PrintWriter out)
      throws IOException, InvalidSyntaxException {
    Race race = new Race("The " + role + " stage: CPU", calls);
    for (Path folder : Stream.of(args).skip(3).map(Path::of).toList()) {
      Stage stage = load(folder, role);
      race.add(
          String.valueOf(folder.getFileName()),
          () -> {
            if (!(stage.assess(input) instanceof Assessment.Scored)) {
              throw new IllegalStateException("the stage abstained");
            }
          });
    }
    race.run(ROUNDS, out);
  }
}
