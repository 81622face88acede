package amd.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model is trained on generated traces whose payload starts after the first minute. */
class LatePayloadTest {
  @TempDir static Path folder;

  private static Path models;

  @BeforeAll
  static void train() throws Exception {
    Random random = new Random(1);
    for (int i = 0; i < 160; i++) {
      Path file =
          Files.createDirectories(folder.resolve(i % 2 == 0 ? "data/benign" : "data/malware"))
              .resolve(i + ".strace");
      Files.writeString(
          file,
          Logs.of(
              random,
              110 + random.nextInt(30),
              i % 2 == 0 ? OptionalInt.empty() : OptionalInt.of(61 + random.nextInt(40))));
    }
    models = folder.resolve("models");
    Command train =
        Command.run(
            "train",
            "--data",
            folder.resolve("data"),
            "--out",
            models,
            "--set",
            "gru.maxEpochs=15",
            "--format",
            "json");
    assertThat(train.values("accuracy")).as(train.err()).containsExactly("1.0");
  }

  @ParameterizedTest
  @ValueSource(ints = {75, 1000})
  void aPayloadIsCaughtAndLocatedHoweverLateItStarts(int second) throws Exception {
    Path late =
        Files.writeString(
            folder.resolve("late.strace"),
            Logs.of(new Random(2), second + 100, OptionalInt.of(second)));
    Path none = Files.writeString(folder.resolve("none.strace"), Logs.harmless(second + 100));

    Command scan = Command.run("scan", "--models", models, "--format", "jsonl", late, none);

    assertThat(scan.values("verdict").get(0)).isIn("review", "block");
    assertThat(scan.values("verdict").get(1)).isEqualTo("allow");
    // The first time in a report is that of its alarm.
    assertThat(Double.parseDouble(scan.values("time").get(0)))
        .isBetween(second - 0.6, second + 3.0);
  }

  @Test
  @Timeout(120)
  void watchRaisesTheAlarmWhileTheAppStillRuns() throws Exception {
    Process watch = Command.builder(List.of(), "watch", "--models", models, "-").start();
    try (BufferedReader steps = watch.inputReader(UTF_8)) {
      watch.getOutputStream().write(Logs.of(new Random(3), 73, OptionalInt.of(70)).getBytes(UTF_8));
      watch.getOutputStream().flush();

      List<String> before =
          steps.lines().takeWhile(line -> !line.contains("\"alarm\":true")).toList();

      assertThat(before).hasSizeBetween(116, 121);
      assertThat(watch.isAlive()).isTrue();
      watch.getOutputStream().close();
      assertThat(watch.waitFor()).isEqualTo(1);
    } finally {
      watch.destroy();
    }
  }

  @Test
  void watchEndsWithTheAppAndIsCleanOnlyIfItCouldJudge() throws Exception {
    Path ended =
        Files.writeString(
            folder.resolve("ended"), Logs.harmless(6) + "     0.000001 +++ exited with 0 +++\n");

    Command watch = Command.run("watch", "--models", models, ended);
    Command junk = Command.run("watch", "--idle", 1, Checkout.ROOT.resolve("LICENSE"));

    assertThat(watch.values("label")).hasSize(10).startsWith("unknown").endsWith("benign");
    assertThat(watch.status()).isZero();
    assertThat(junk.err()).contains("the first is line");
    assertThat(junk.status()).isEqualTo(2);
  }
}
