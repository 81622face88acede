package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archives, unpacked outside the checkout and run by a user with an empty home. */
class ReleaseTest {
  private static final String NAME = "amd-" + System.getProperty("amd.version");

  @TempDir Path folder;
  private Path release;

  @BeforeEach
  void unpackTheScanner() throws Exception {
    release = Files.createDirectory(folder.resolve("with a space")).resolve(NAME);
    Files.createSymbolicLink(folder.resolve("amd"), release.resolve("bin/amd"));
    unpack("");
  }

  private static Path archive(String part) {
    return Checkout.ROOT.resolve("launch/target/" + NAME + part + ".tar.gz");
  }

  private void unpack(String part) throws Exception {
    assertThat(
            Command.of(
                    new ProcessBuilder(
                        "tar",
                        "-xzf",
                        archive(part).toString(),
                        "-C",
                        release.getParent().toString()))
                .status())
        .isZero();
  }

  private ProcessBuilder amd(Object... args) {
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(Stream.of(folder.resolve("amd")), Stream.of(args))
                .map(Object::toString)
                .toList());
    command.environment().keySet().retainAll(Set.of("PATH"));
    command
        .environment()
        .putAll(
            Map.of(
                "HOME",
                folder.resolve("user").toString(),
                "JAVA_HOME",
                System.getProperty("java.home")));
    return command.directory(folder.toFile());
  }

  private List<String> contents() throws IOException {
    try (Stream<Path> files = Files.walk(release)) {
      return files.map(file -> file + " " + file.toFile().lastModified()).sorted().toList();
    }
  }

  @Test
  void theScannerIsSmallScansAndWritesNothingIntoItsFolder() throws Exception {
    List<String> before = contents();

    Command scan = Command.of(amd("scan", "--format", "jsonl", Checkout.NOTES, Checkout.LOOKALIKE));

    assertThat(scan.err()).isEmpty();
    assertThat(scan.values("verdict")).containsExactly("allow", "review");
    assertThat(scan.status()).isEqualTo(1);
    assertThat(contents()).isEqualTo(before);
    assertThat(folder.resolve("user/.cache/amd")).isDirectoryContaining("glob:**.jsa");
    assertThat(Files.size(archive(""))).isLessThan(25_000_000);
  }

  @Test
  void aFewFilesAndManyGetTheSameScoreWhateverTheyAreNamed() throws Exception {
    Path many = Files.createDirectory(folder.resolve("many"));
    for (int i = 0; i < 40; i++) {
      Files.copy(Checkout.LOOKALIKE, many.resolve(i + ".apk"));
    }
    Files.copy(Checkout.LOOKALIKE, folder.resolve("-delete"));

    Command few = Command.of(amd("scan", "--format=jsonl", "--", "-delete"));
    Command all = Command.of(amd("scan", "--format=jsonl", many));

    assertThat(few.err() + all.err()).isEmpty();
    assertThat(all.values("score")).hasSize(40).containsOnly(few.values("score").get(0));
    assertThat(folder.resolve("-delete")).exists();
  }

  @Test
  void aPartIsAskedForUntilItIsUnpacked() throws Exception {
    assertThat(Command.of(amd("serve")).err()).contains("serve needs the server part");
    assertThat(Command.of(amd("train")).status()).isEqualTo(2);

    unpack("-server");
    unpack("-addons");
    ProcessBuilder serve = amd("serve", "--port", 0);
    serve
        .environment()
        .putAll(
            Map.of(
                "AMD_ADMIN_TOKEN", Served.ADMIN, "AMD_JAVA_OPTS", String.join(" ", Command.QUICK)));

    try (Served server = Served.start(folder, serve)) {
      assertThat(server.admin().scan("", Client.Part.file(Checkout.NOTES)).findValuesAsText("role"))
          .containsAll(Addons.ROLES);
      server.stop();
      assertThat(server.troubles()).isEmpty();
    }
  }

  @Test
  void theShellCompletesCommands() throws Exception {
    String script =
        "source \"$0\"; COMP_WORDS=(amd sc); COMP_CWORD=1; COMP_LINE='amd sc'; _complete_amd; echo \"${COMPREPLY[@]}\"";

    assertThat(
            Command.of(
                    new ProcessBuilder(
                        "bash", "-c", script, release.resolve("completion/amd.bash").toString()))
                .out())
        .isEqualTo("scan\n");
  }
}
