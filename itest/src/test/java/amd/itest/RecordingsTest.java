package amd.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings through the command line, with the default models. */
class RecordingsTest {
  private static final String PROGRAM = "ls -lR /etc >/dev/null 2>&1 & wait";

  @TempDir Path folder;

  static boolean hasStrace() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(place -> Files.isExecutable(Path.of(place, "strace")));
  }

  private Path strace(String name, String... options) throws Exception {
    Path log = folder.resolve(name);
    List<String> command = new ArrayList<>(List.of("strace"));
    command.addAll(List.of(options));
    command.addAll(List.of("sh", "-c", PROGRAM));
    assertThat(new ProcessBuilder(command).redirectError(log.toFile()).start().waitFor()).isZero();
    return log;
  }

  private Path config(String script, String more) throws IOException {
    Path file = Files.writeString(folder.resolve("sandbox"), script);
    return Files.writeString(
        folder.resolve("amd.properties"), "sandbox.command = sh '" + file + "'\n" + more);
  }

  @Test
  @EnabledIf("hasStrace")
  void realRecordingsGetAScoreWithAnyOptions() throws Exception {
    Command scan =
        Command.run(
            "scan",
            "--format",
            "jsonl",
            strace("a", "-f", "-tt", "-T", "-y"),
            strace("b", "-f", "-r"),
            strace("c", "-f"),
            strace("d", "-t"));

    assertThat(scan.values("input")).hasSize(4).containsOnly("recording");
    assertThat(scan.values("fusion")).containsOnly("scores");
    assertThat(scan.values("code")).isEmpty();
    assertThat(scan.out().lines().limit(3))
        .allMatch(line -> line.contains("\"ignored\":[\"threads\""));
  }

  @Test
  void aSuppliedRecordingIsScoredEvenForAnAppThatTheScreenClears() throws Exception {
    Path log = Files.writeString(folder.resolve("notes.strace"), Logs.harmless(5));
    Files.copy(Checkout.NOTES, folder.resolve("notes.apk"));

    Command named = Command.run("scan", Checkout.NOTES, "--trace", log);

    assertThat(named.out())
        .containsPattern("static 0.\\d\\d, trees 0.\\d\\d, dynamic 0.\\d\\d")
        .contains("recordings: " + log);
    assertThat(Command.run("scan", folder).out()).contains("dynamic 0.", "1 scanned");
    assertThat(Command.run("features", folder).values("package"))
        .containsExactly("com.example.notes");
  }

  @Test
  void aRecordingThatCannotBeReadOrJudgedNeverLeavesTheAppAtAllow() throws Exception {
    Map<String, String> recordings =
        Map.of(
            "a.strace",
            "getpid() = 1\nnot\nstrace\n",
            "b.pcap",
            "",
            "c.json",
            "{\"sendsms\": {\"1.0\": {}}}");
    for (Map.Entry<String, String> recording : recordings.entrySet()) {
      Files.writeString(folder.resolve(recording.getKey()), recording.getValue());
      Files.copy(Checkout.NOTES, folder.resolve(recording.getKey().charAt(0) + ".apk"));
    }

    Command scan = Command.run("scan", "--format", "jsonl", folder, folder.resolve("c.json"));

    assertThat(scan.values("verdict")).containsExactly("unknown", "unknown", "monitor", "unknown");
    assertThat(scan.out())
        .contains(
            "the first is line 2", "b.pcap: it is empty", "no stage could judge its recording");
    assertThat(Command.run("scan", Checkout.NOTES, "--trace", folder.resolve("missing")).status())
        .isEqualTo(2);
    assertThat(Command.run("scan", folder, "--trace", folder.resolve("a.strace")).err())
        .contains("belongs to one app");
  }

  @Test
  void anAppThatStartsLikeARecordingIsStillAnApp() throws Exception {
    Path disguised = Files.writeString(folder.resolve("app.strace"), Logs.harmless(60));
    Files.write(disguised, Files.readAllBytes(Checkout.LOOKALIKE), StandardOpenOption.APPEND);

    assertThat(Command.run("scan", "--format", "jsonl", folder).values("input"))
        .containsExactly("app");
  }

  @Test
  void aTraceFarLargerThanTheHeapIsRead() throws Exception {
    byte[] minute = Logs.harmless(60).getBytes(UTF_8);
    try (OutputStream out = Files.newOutputStream(folder.resolve("long.strace"))) {
      for (int i = 0; i < 4000; i++) {
        out.write(minute);
      }
    }

    Command scan = Command.runWith(List.of("-Xmx24m"), "scan", "--format", "jsonl", folder);

    assertThat(scan.values("fusion")).containsExactly("scores");
    assertThat(scan.values("code")).isEmpty();
  }

  @Test
  @EnabledIf("hasStrace")
  void onlyAnAppInReviewGoesThroughTheSandbox() throws Exception {
    Path config =
        config(
            "echo \"$2\" >> \"$0.runs\"; exec strace -f -tt -o \"$2/run.strace\" cksum \"$1\"", "");

    Command scan =
        Command.run(
            "scan", "--format", "jsonl", "--config", config, Checkout.NOTES, Checkout.LOOKALIKE);

    assertThat(scan.values("sandboxed")).containsExactly("false", "true");
    assertThat(scan.out().lines().skip(1))
        .singleElement()
        .asString()
        .contains("\"recordings\":[\"run.strace\"]", "\"timeline\"", "\"problems\":[]");
    assertThat(scan.status()).isEqualTo(1);
    assertThat(Files.readAllLines(folder.resolve("sandbox.runs")))
        .singleElement()
        .matches(used -> Files.notExists(Path.of(used)));
  }

  @Test
  void theSandboxHidesNothingOfASuppliedRecording() throws Exception {
    Path log = Files.writeString(folder.resolve("run.strace"), Logs.harmless(5));

    Command scan =
        Command.run(
            "scan",
            "--config",
            config("cp '" + log + "' \"$2\"", ""),
            Checkout.LOOKALIKE,
            "--trace",
            "missing");

    assertThat(scan.out()).contains("missing, run.strace", "the recording missing: no such file");
  }

  @Test
  @Timeout(60)
  void stoppingTheScanStopsTheSandboxAndRemovesItsFolder() throws Exception {
    Path config =
        config(
            "trap 'touch \"$0.stopped\"; exit' TERM; echo \"$2\" > \"$0.part\"; mv \"$0.part\" \"$0.folder\"; sleep 600 & wait",
            "");
    Process scan =
        Command.builder(List.of(), "scan", "--config", config, Checkout.LOOKALIKE).start();
    while (Files.notExists(folder.resolve("sandbox.folder"))) {
      Thread.sleep(20);
    }

    scan.destroy();
    scan.waitFor();

    assertThat(folder.resolve("sandbox.stopped")).exists();
    assertThat(Path.of(Files.readString(folder.resolve("sandbox.folder")).strip())).doesNotExist();
  }

  @Test
  void aNamesakeThatCannotBeReadCountsAsTheAppsRecording() throws Exception {
    Files.writeString(folder.resolve("a.strace.xz"), "packed");
    Files.createSymbolicLink(folder.resolve("b.strace"), folder.resolve("gone"));
    Files.writeString(folder.resolve("c.json"), "{\"info\": {\"package\": ");
    for (String name : List.of("a.apk", "b.apk", "c.apk")) {
      Files.copy(Checkout.NOTES, folder.resolve(name));
    }

    assertThat(Command.run("scan", folder).out()).contains("3 scanned: 3 unknown");
  }

  @Test
  @Timeout(60)
  void aWatchedFileThatIsCutShortIsAnError() throws Exception {
    Path log = Files.writeString(folder.resolve("run.strace"), Logs.harmless(5));
    Process watch = Command.builder(List.of(), "watch", log).start();

    assertThat(watch.inputReader(UTF_8).readLine()).contains("\"step\":0");
    Files.writeString(log, "");

    assertThat(watch.errorReader(UTF_8).readLine()).contains("replaced or cut short");
    assertThat(watch.waitFor()).isEqualTo(2);
  }

  @Test
  void aSandboxThatHangsLeavesTheVerdictAndSaysSo() throws Exception {
    Command scan =
        Command.run(
            "scan",
            "--config",
            config("sleep 600", "sandbox.timeoutSeconds=1"),
            Checkout.LOOKALIKE);

    assertThat(scan.out()).contains("sandbox-failed", "stopped after 1 s", "1 review");
  }

  @Test
  void anUnknownKeyStopsTheStart() throws Exception {
    for (String key : List.of("sandbox.timeout", "sandox.command", "command")) {
      Command scan = Command.run("scan", "--config", config("", key + "=1"), Checkout.NOTES);

      assertThat(scan.err()).contains("there is no setting " + key + ";");
      assertThat(scan.out()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"R58M123, 1, 1", "emulator-5554, 0, 1", "emulator-5554, 1, 0"})
  void theEmulatorScriptRefusesAPhone(String serial, int qemu, int status) throws Exception {
    Path adb =
        Files.writeString(
            folder.resolve("adb"),
            """
            #!/bin/sh
            case "$*" in
              *getprop*) echo $QEMU ;;
              install*) touch "$0.installed" ;;
              *"pm list"*) [ ! -e "$0.installed" ] || echo package:a.b ;;
              *pidof*) echo 7 ;;
              pull*) touch "$3" ;;
            esac
            """);
    assertThat(adb.toFile().setExecutable(true)).isTrue();
    ProcessBuilder script =
        new ProcessBuilder(
            Checkout.ROOT.resolve("examples/sandbox/emulator").toString(),
            "app.apk",
            folder.toString());
    script
        .environment()
        .putAll(
            Map.of(
                "PATH",
                folder + File.pathSeparator + System.getenv("PATH"),
                "ANDROID_SERIAL",
                serial,
                "QEMU",
                "" + qemu));

    assertThat(script.start().waitFor()).isEqualTo(status);
    assertThat(Stream.of("adb.installed", "app.strace"))
        .allMatch(name -> Files.exists(folder.resolve(name)) == (status == 0));
  }
}
