package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.tools.fixture.App;
import amd.tools.fixture.Dex;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainCommandTest {
  private static final String EXEC = "java.lang.Runtime.exec";

  @TempDir Path folder;

  /** Only a call in the code tells the classes apart, so the default models cannot. */
  private static App app(int number, boolean malware) {
    String[] calls =
        malware
            ? new String[] {EXEC, "java.lang.String.trim"}
            : new String[] {"java.lang.Math.abs", "java.lang.String.trim"};
    App app = new App("com.example.app").code(new Dex().method("com.example.Main.run", calls));
    List<String> permissions =
        List.of("INTERNET", "CAMERA", "NFC", "VIBRATE", "WAKE_LOCK", "BLUETOOTH");
    IntStream.range(0, permissions.size())
        .filter(bit -> (number >> bit & 1) == 1)
        .forEach(bit -> app.permissions(permissions.get(bit)));
    return app;
  }

  private static int retrain(Path data, Path models, Object... options) throws Exception {
    return Command.run(
            Stream.concat(
                    Stream.of("train", "--data", data, "--out", models, "--force"),
                    Stream.of(options))
                .toArray())
        .status();
  }

  @Test
  void modelsTrainedOnAFolderOfAppsServeAndAreReplacedOnlyByForce() throws Exception {
    Path data = folder.resolve("data");
    for (int i = 0; i < 60; i++) {
      app(i, false).writeTo(data.resolve("benign/" + i + ".apk"));
      app(i, true).writeTo(data.resolve("Malware/" + i + ".apk"));
    }
    Files.createFile(data.resolve("benign/broken.apk"));
    Path models = folder.resolve("models");
    Path unseen = folder.resolve("unseen");
    app(63, false).writeTo(unseen.resolve("a.apk"));
    app(63, true).writeTo(unseen.resolve("b.apk"));

    Command train = Command.run("train", "--data", data, "--out", models);
    assertThat(train.err()).isEmpty();
    assertThat(train.out()).contains("All 120 rows", "broken.apk: the file is empty");
    assertThat(Command.run("scan", "--format", "jsonl", unseen).values("verdict"))
        .containsOnly("allow");
    assertThat(
            Command.run("scan", "--format", "jsonl", "--models", models, unseen).values("verdict"))
        .containsExactly("allow", "review");

    assertThat(Command.run("scan", "--explain", "--models", models, unseen.resolve("b.apk")).out())
        .containsPattern("\\+0\\.\\d\\d #+ +calls " + EXEC + ", in com.example.Main.run");

    byte[] first = Files.readAllBytes(models.resolve("static.dbn.model"));
    Path notes = Files.writeString(models.resolve("notes.txt"), "mine");
    assertThat(Command.run("train", "--data", data, "--out", models).err()).contains("--force");
    assertThat(retrain(data, models, "--splits", folder.resolve("splits"), "--set", "dbn.layers=0"))
        .isEqualTo(2);
    assertThat(models.resolve("static.dbn.model")).hasBinaryContent(first);
    assertThat(folder.resolve("splits")).doesNotExist();
    assertThat(retrain(data, models, "--seed", 2, "--splits", notes)).isEqualTo(2);
    assertThat(models.resolve("static.dbn.model")).hasBinaryContent(first);
    assertThat(retrain(data, models, "--seed", 2)).isZero();
    assertThat(Files.readAllBytes(models.resolve("static.dbn.model"))).isNotEqualTo(first);
    assertThat(notes).hasContent("mine");
  }

  @Test
  void evaluateTrainsOnSplitsOfATable() throws Exception {
    Random random = new Random(1);
    Stream<String> rows =
        random
            .ints(400, 0, 8)
            .mapToObj(
                bits ->
                    (bits & 1)
                        + ","
                        + (bits >> 1 & 1)
                        + ","
                        + (bits >> 2)
                        + ","
                        + ((bits & 1) == 1 ? "S" : "B"));
    Path table =
        Files.write(
            folder.resolve("table.csv"),
            Stream.concat(Stream.of("SEND_SMS,INTERNET,transact,class"), rows).toList());

    Command evaluate =
        Command.run(
            "evaluate",
            "--data",
            table,
            "--seeds",
            2,
            "--set",
            "dbn.maxEpochs=10",
            "--format",
            "json");

    assertThat(evaluate.out())
        .startsWith("{\"rows\":400,\"tested\":60,")
        .contains(
            "\"screen\":{\"accuracy\":1.0",
            "\"static\":{\"accuracy\":1.0",
            "\"pipeline\":{\"accuracy\":1.0");
    assertThat(evaluate.err()).isEmpty();
  }

  @Test
  void evaluateScoresAModelsFolderOnAListOfPathsAndOnLabelledFacts() throws Exception {
    Path list =
        Files.write(
            folder.resolve("list.csv"),
            List.of(
                "path,label,date,family,remarks",
                Checkout.NOTES + ",benign,2024-01-01,,",
                "missing.apk,malware,,,",
                Checkout.LOOKALIKE + ",malware,2024-01-02,sms,inert"));
    Path facts =
        Files.write(
            folder.resolve("facts.jsonl"),
            List.of(
                "{\"permissions\": [], \"label\": \"benign\"}",
                "{\"package\": \"a.b\", \"label\": \"malware\"}"));

    Command evaluate =
        Command.run(
            "evaluate",
            "--models",
            Checkout.ROOT.resolve("models"),
            "--data",
            list,
            facts,
            "--format",
            "json");

    assertThat(evaluate.values("rows")).containsExactly("5");
    assertThat(evaluate.values("accuracy")).containsExactly("0.6");
    assertThat(evaluate.values("abstained")).containsExactly("2");
  }

  @Test
  void anUnknownSettingIsAnErrorThatListsTheKnownOnes() throws Exception {
    Command evaluate = Command.run("evaluate", "--data", folder, "--set", "dbn.epochs=3");

    assertThat(evaluate.err()).contains("no setting dbn.epochs", "dbn.maxEpochs");
    assertThat(evaluate.status()).isEqualTo(2);
  }
}
