package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.tools.fixture.App;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanCommandTest {
  private static final Path EXAMPLES = Checkout.ROOT.resolve("examples");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "sarif", "ecs", "cef"})
  void aFormatForOtherSystemsHasTheVerdictAndItsEvidence(String format) throws Exception {
    Command scan = Command.run("scan", "--explain", "--format", format, Checkout.LOOKALIKE);

    assertThat(scan.out()).contains("review", "evidence: may send text messages");
    assertThat(List.of(scan.status(), scan.err())).containsExactly(1, "");
  }

  @Test
  void theExampleAppsAreAllowedWithNothingOnStandardError() throws Exception {
    Command scan = Command.run("scan", EXAMPLES.resolve("apps"));

    assertThat(scan.out()).contains("3 scanned: 3 allow");
    assertThat(scan.err()).isEmpty();
    assertThat(scan.status()).isZero();
  }

  @Test
  void badFilesAreUnknownWithTheirCauseAndTheRestAreStillScanned() throws Exception {
    Files.createFile(folder.resolve("a-empty.apk"));
    Files.write(
        folder.resolve("b-cut.apk"), Arrays.copyOf(Files.readAllBytes(Checkout.LOOKALIKE), 500));
    Files.writeString(folder.resolve("c-text.apk"), "hello");
    Files.copy(Checkout.NOTES, folder.resolve("d-no-ending"));
    Path readme =
        Files.writeString(folder.resolve("README"), "skipped in a folder, but not when named");

    Command scan =
        Command.run("scan", "--format", "jsonl", folder, folder.resolve("missing.apk"), readme);

    assertThat(scan.values("verdict"))
        .containsExactly("unknown", "unknown", "unknown", "allow", "unknown", "unknown");
    assertThat(scan.values("message"))
        .zipSatisfy(
            List.of("empty", "cut off", "neither an APK", "no such file", "neither an APK"),
            (message, cause) -> assertThat(message).contains(cause));
    assertThat(scan.err()).isEmpty();
    assertThat(scan.status()).isEqualTo(2);
    assertThat(Command.run("scan", folder).out())
        .contains("4 scanned: 3 unknown, 1 allow; 1 skipped");
  }

  @Test
  void thePackedModelsAreThoseInTheModelsFolder() throws Exception {
    Path log = Files.writeString(folder.resolve("notes.strace"), Logs.harmless(5));

    Command packed = Command.run("scan", "--format", "jsonl", Checkout.NOTES, "--trace", log);
    Command loaded =
        Command.run(
            "scan",
            "--format",
            "jsonl",
            "--models",
            Checkout.ROOT.resolve("models"),
            Checkout.NOTES,
            "--trace",
            log);

    assertThat(packed.out()).contains("\"timeline\"");
    assertThat(packed.out().replaceAll("\"micros\":\\d+", ""))
        .isEqualTo(loaded.out().replaceAll("\"micros\":\\d+", ""));
  }

  @Test
  void aDetectionOutranksAnUnknownInTheExitStatus() throws Exception {
    assertThat(Command.run("scan", folder.resolve("missing.apk"), Checkout.LOOKALIKE).status())
        .isEqualTo(1);
  }

  @Test
  void aWrongCallOrNothingToScanIsStatusTwoAndOneLine() throws Exception {
    for (Command call :
        List.of(
            Command.run(),
            Command.run("scan"),
            Command.run("scan", ""),
            Command.run("scan", "--format", "xml", Checkout.NOTES),
            Command.run("scan", "--threads", 0, Checkout.NOTES),
            Command.run("scan", folder),
            Command.run("scan", "--models", folder, Checkout.NOTES))) {
      assertThat(call.status()).isEqualTo(2);
      assertThat(call.err()).startsWith("amd: ").hasLineCount(1).doesNotContain("Exception");
    }
  }

  @Test
  void factsGiveTheSameScoresAsTheAppsThemselves() throws Exception {
    Path facts =
        Files.writeString(folder.resolve("facts.jsonl"), Command.run("features", EXAMPLES).out());

    Command ofApps = Command.run("scan", "--format", "jsonl", EXAMPLES);
    Command ofFacts = Command.run("scan", "--format", "jsonl", facts);

    assertThat(ofFacts.values("score")).hasSize(4).isEqualTo(ofApps.values("score"));
    assertThat(ofFacts.values("input")).containsOnly("facts");
  }

  @Test
  void resultsComeInTheOrderOfTheInputs() throws Exception {
    List<String> names = IntStream.range(0, 2000).mapToObj(i -> "app" + i).toList();
    Path facts =
        Files.write(
            folder.resolve("facts.jsonl"),
            names.stream()
                .map(name -> "{\"file\": \"" + name + "\", \"permissions\": []}")
                .toList());

    assertThat(Command.run("scan", "--threads", 4, "--format", "jsonl", facts).values("file"))
        .isEqualTo(names);
  }

  @Test
  void aTamperedAppIsMonitoredAndNotCleared() throws Exception {
    Path app =
        new App("a.b")
            .toZip()
            .disguise("AndroidManifest.xml", true, 8, 1)
            .writeTo(folder.resolve("a.apk"));

    assertThat(Command.run("scan", app).out())
        .containsPattern("monitor .* static 0\\.")
        .contains("tampering: encryption flag");
  }

  @Test
  void aDamagedModelStopsTheStart() throws Exception {
    Files.write(
        folder.resolve("static.dbn.model"),
        Arrays.copyOf(Files.readAllBytes(Checkout.ROOT.resolve("models/static.dbn.model")), 1000));

    Command scan = Command.run("scan", "--models", folder, Checkout.NOTES);

    assertThat(scan.err()).contains("static.dbn.model", "cut off");
    assertThat(scan.out()).isEmpty();
    assertThat(scan.status()).isEqualTo(2);
  }

  @Test
  void aTerminalGetsAProgressBarThatIsErasedAtTheEnd() throws Exception {
    assertThat(Command.runWith(List.of("-Damd.terminal=true"), "scan", EXAMPLES).err())
        .contains("] 0/")
        .endsWith("\r\033[K");
  }

  @Test
  void stagesListsWhatServesEachRole() throws Exception {
    assertThat(Command.run("stages").out())
        .containsPattern("screen +serving +amd.stage.dtknn")
        .containsPattern("static +serving +amd.stage.dbn")
        .containsPattern("fusion +serving +amd.stage.fusion");
  }
}
