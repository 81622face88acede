package amd.runtime.sandbox;

import amd.api.scan.Configurable;
import amd.api.scan.Sandbox;
import amd.api.scan.Section;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;

/** Runs {@code COMMAND APP FOLDER}. It is off until the configuration names a command. */
@Component(
    configurationPid = "amd." + SandboxSettings.SECTION,
    property = {Configurable.SECTION + "=" + SandboxSettings.SECTION, "service.ranking:Integer=-1"})
public final class CommandSandbox implements Sandbox, Configurable {
  private volatile Setup setup;

  private record Setup(SandboxSettings settings, Semaphore places) {
    static Setup of(Map<String, ?> values) {
      SandboxSettings settings = SandboxSettings.of(values);
      return new Setup(settings, new Semaphore(settings.parallel(), true));
    }
  }

  @Activate
  public CommandSandbox(Map<String, Object> values) {
    setup = Setup.of(values);
  }

  @Modified
  void configure(Map<String, Object> values) {
    setup = Setup.of(values);
  }

  @Override
  public void check(Map<String, String> settings) {
    new Section(SandboxSettings.SECTION, settings).allowOnly(SandboxSettings.KEYS);
    List<String> command = SandboxSettings.of(settings).command();
    if (!command.isEmpty()
        && places(Path.of(command.get(0)))
            .noneMatch(path -> Files.isRegularFile(path) && Files.isExecutable(path))) {
      throw new IllegalArgumentException(
          "sandbox.command names " + command.get(0) + ", which is not an executable file");
    }
  }

  /** Where a program may be. A bare name is looked up in PATH. */
  private static Stream<Path> places(Path program) {
    return program.getParent() != null
        ? Stream.of(program)
        : Stream.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder).resolve(program));
  }

  @Override
  public boolean isEnabled() {
    return !setup.settings().command().isEmpty();
  }

  @Override
  public void record(Path app, Path folder) throws IOException, InterruptedException {
    Setup now = setup;
    List<String> command = new ArrayList<>(now.settings().command());
    command.addAll(List.of(app.toString(), folder.toString()));
    now.places().acquire();
    try {
      CommandRun.run(command, now.settings().timeoutSeconds());
    } finally {
      now.places().release();
    }
  }
}
