package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.tools.fixture.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated pairs, in which malware either asks to send SMS or runs the payload, but not both. */
class LearnedFusionTest {
  @TempDir Path folder;

  private final Random random = new Random(1);

  private void writePair(Path place, String name, boolean asks, boolean runs) throws IOException {
    App app = new App("com.example.pair").launcher(".Main").permissions("INTERNET");
    Stream.of("CAMERA", "VIBRATE", "WAKE_LOCK")
        .filter(noise -> random.nextBoolean())
        .forEach(app::permissions);
    (asks ? app.permissions("SEND_SMS") : app).writeTo(place.resolve(name + ".apk"));
    Files.writeString(
        place.resolve(name + ".strace"),
        Logs.of(random, 8, runs ? OptionalInt.of(random.nextInt(5)) : OptionalInt.empty()));
  }

  private static List<Boolean> detections(Command scan) {
    return scan.values("verdict").stream().map(Set.of("review", "block")::contains).toList();
  }

  @Test
  void theHeadIsRightWhereScoreFusionIsNot() throws Exception {
    for (int i = 0; i < 320; i++) {
      boolean asks = i % 2 == 1;
      boolean runs = i % 4 >= 2;
      writePair(
          folder.resolve(asks != runs ? "data/malware" : "data/benign"), "app" + i, asks, runs);
    }
    Path apps = folder.resolve("apps");
    for (int i = 0; i < 4; i++) {
      writePair(apps, "app" + i, i % 2 == 1, i >= 2);
    }
    Path models = folder.resolve("models");
    assertThat(Command.run("train", "--data", folder.resolve("data"), "--out", models).err())
        .doesNotContain("amd:");

    Command learned = Command.run("scan", "--models", models, "--format", "jsonl", apps);
    Command alone =
        Command.run(
            "scan",
            "--models",
            models,
            "--format",
            "jsonl",
            apps.resolve("app0.apk"),
            apps.resolve("app0.strace"));
    Files.delete(models.resolve("fusion.head.model"));
    Command byScores = Command.run("scan", "--models", models, "--format", "jsonl", apps);

    assertThat(learned.values("fusion")).containsOnly("embeddings");
    assertThat(detections(learned)).containsExactly(false, true, true, false);
    assertThat(alone.values("fusion")).containsExactly("scores", "scores");
    assertThat(byScores.values("fusion")).containsOnly("scores");
    assertThat(detections(byScores)).isNotEqualTo(detections(learned));
  }
}
