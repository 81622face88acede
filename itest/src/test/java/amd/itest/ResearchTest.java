package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/** The protocols, the page, hardening and fine-tuning, on generated tables. */
class ResearchTest {
  private static final List<String> HARMLESS =
      List.of("NFC", "VIBRATE", "WAKE_LOCK", "CAMERA", "BLUETOOTH", "SET_WALLPAPER");

  @TempDir Path folder;

  /**
   * Malware has SEND_SMS and nothing harmless. A benign app with SEND_SMS has one harmless
   * permission.
   */
  private Path table(String name) throws IOException {
    List<String> lines =
        new ArrayList<>(List.of("SEND_SMS,size," + String.join(",", HARMLESS) + ",label"));
    for (int i = 0; i < 900; i++) {
      int own = i % 3 == 0 ? -1 : i / 3 % HARMLESS.size();
      lines.add(
          (i % 3 == 0 || i % 7 == 0 ? "1," : "0,")
              + i % 199
              + ","
              + IntStream.range(0, HARMLESS.size())
                  .mapToObj(bit -> bit == own ? "1," : "0,")
                  .collect(Collectors.joining())
              + (i % 3 == 0 ? "malware" : "benign"));
    }
    return Files.write(folder.resolve(name), lines);
  }

  @Test
  void theReportIsOnePageWithItsCurvesInWhichANameStaysText() throws Exception {
    Path page = folder.resolve("report.html");

    Command evaluate =
        Command.run(
            "evaluate",
            "--split",
            "source",
            "--data",
            table("a.csv"),
            table("<script>b.csv"),
            "--set",
            "dbn.maxEpochs=3",
            "--report",
            page,
            "--splits",
            folder.resolve("splits"));

    assertThat(evaluate.out())
        .contains("without a.csv", "the pipeline without", "recall at 1% false alarms");
    assertThat(folder.resolve("splits/without-a-csv/test-1.csv.gz")).exists();
    Document html =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(Files.readString(page))));
    assertThat(html.getElementsByTagName("script").getLength()).isZero();
    assertThat(html.getElementsByTagName("polyline").getLength()).isEqualTo(4 * 4);
    assertThat(html.getDocumentElement().getTextContent())
        .contains("<script>b.csv", "confusion matrix", "Learning curve");
    assertThat(page).content().doesNotContain("http", "NaN");
  }

  @Test
  void groupsThatTheDataLacksAreNamedAsTheCause() throws Exception {
    assertThat(Command.run("evaluate", "--data", table("a.csv"), "--features", "api,action").err())
        .contains("no feature in the groups of --features");
  }

  @Test
  void hardeningKeepsPaddedMalwareCaught() throws Exception {
    List<Object> padding =
        List.of("evaluate", "--data", table("a.csv"), "--padding", 3, "--format", "json");

    Command plain = Command.run(padding.toArray());
    Command hardened =
        Command.run(Stream.concat(padding.stream(), Stream.of("--harden", 1)).toArray());

    assertThat(Double.parseDouble(plain.values("benignLooking").get(0))).isLessThan(0.2);
    assertThat(Double.parseDouble(hardened.values("benignLooking").get(0))).isGreaterThan(0.8);
  }

  @Test
  void fineTunedDefaultsStillKnowWhatTheNewDataLacksAndStayTogether() throws Exception {
    Path models = folder.resolve("models");

    Command train =
        Command.run(
            "train",
            "--from",
            "default",
            "--data",
            table("a.csv"),
            "--out",
            models,
            "--false-alarms",
            0.1);

    assertThat(train.out()).contains("For 10.00% false alarms", "too high if the models in --from");
    assertThat(
            Command.run(
                    "scan",
                    "--explain",
                    "--format",
                    "jsonl",
                    "--models",
                    models,
                    Checkout.LOOKALIKE)
                .out())
        .containsPattern("\"role\":\"trees\",\"bundle[^\\]]*READ_PHONE_STATE")
        .containsPattern(
            "\"role\":\"static\",\"bundle.*READ_PHONE_STATE.*\"role\":\"trees\",\"bundle");
    Files.delete(models.resolve("static.dbn.model"));
    assertThat(Command.run("scan", "--models", models, Checkout.NOTES).err())
        .contains("its trees serve only beside");
  }
}
