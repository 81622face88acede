package amd.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * AMD inside other programs, each in a JVM with no more on its class path than such a program has.
 */
@Timeout(120)
class HostTest {
  private static final Path VENDOR =
      Checkout.ROOT.resolve("examples/vendor-stage/target/brand-stage.jar");

  @TempDir Path folder;

  private Path plugins;

  @BeforeEach
  void deployTheVendorsStage() throws IOException {
    plugins = Files.createDirectory(folder.resolve("plugins"));
    Files.copy(VENDOR, plugins.resolve("brand.jar"));
  }

  private String run(Class<?> host, List<Path> libraries, Object... args) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")));
    command.add("-cp");
    command.add(
        Stream.concat(
                Stream.of(Checkout.ROOT.resolve("itest/target/test-classes")), libraries.stream())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator)));
    command.add(host.getName());
    Stream.of(args).map(Object::toString).forEach(command::add);
    return new String(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .start()
            .getInputStream()
            .readAllBytes(),
        UTF_8);
  }

  @Test
  void twoInstancesLiveInOneJvmAndLeaveNothingBehind() throws Exception {
    String out =
        run(
            Host.class,
            List.of(Checkout.jar("amd.embed"), Checkout.jar("amd.api")),
            Checkout.LOOKALIKE,
            plugins);

    assertThat(out.lines()).containsExactly("REVIEW 6", "REVIEW 5", "[]");
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void theBundlesAndAPluginRunOnEquinoxAsTheyAre() throws Exception {
    Path config =
        Files.writeString(
            folder.resolve("amd.properties"), "plugin.brand.packages = com.example.votes");

    String out =
        run(
            EquinoxHost.class,
            List.of(Checkout.ROOT.resolve("itest/target/equinox/org.eclipse.osgi.jar")),
            folder.resolve("storage"),
            Checkout.export("scan"),
            "scan",
            "--plugins",
            plugins,
            "--config",
            config,
            Checkout.NOTES,
            Checkout.LOOKALIKE);

    assertThat(out)
        .startsWith("org.eclipse.osgi")
        .contains(
            "static 0.86",
            "finding imitation: its name imitates com.example.votes",
            "2 scanned: 2 review");
  }

  @Test
  void ourStagesAndTheVendorsKeepTheRulesAndACarelessOneDoesNot() throws Exception {
    Path careless =
        Plugin.stage("Mine", "Thread.interrupted(); return Assessment.Scored.of(Math.random());")
            .writeTo(folder.resolve("careless.jar"), folder);

    Command ours = Command.run("stages", "check", "--plugins", plugins);
    Command theirs = Command.run("stages", "check", careless);

    assertThat(ours.out()).contains("screen", "static", "dynamic", "brand").doesNotContain("FAIL");
    assertThat(ours.status()).isZero();
    assertThat(theirs.out().lines().filter(line -> line.contains("FAIL"))).hasSize(5);
    assertThat(theirs.status()).isEqualTo(2);
  }

  @Test
  void aPluginThatIsRefusedStopsTheStart() throws Exception {
    Path config = Files.writeString(folder.resolve("amd.properties"), "plugin.brand.pakages = a");

    Command scan = Command.run("scan", "--plugins", plugins, "--config", config, Checkout.NOTES);

    assertThat(scan.err())
        .isEqualToIgnoringNewLines("amd: brand is refused: plugin.brand has one setting, packages");
    assertThat(scan.out()).isEmpty();
    assertThat(scan.status()).isEqualTo(2);
    Files.writeString(config, "plugin.brnd.packages = a");
    assertThat(Command.run("scan", "--plugins", plugins, "--config", config, Checkout.NOTES).err())
        .contains("takes the settings of plugin.brnd");
  }
}
