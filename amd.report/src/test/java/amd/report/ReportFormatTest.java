package amd.report;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.StageInfo;
import amd.api.scan.StageResult;
import amd.api.scan.Verdict;
import amd.api.stage.Fused;
import amd.api.stage.ModelInfo;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReportFormatTest {
  private static final StageInfo STAGE =
      new StageInfo("static", "b", "1.0.0", new ModelInfo("m", OptionalDouble.empty()), true);

  private static Report report(String text) {
    StageResult result =
        new StageResult(
            STAGE,
            StageResult.Outcome.SCORED,
            OptionalDouble.of(0.6999),
            Optional.empty(),
            List.of(),
            12);
    return new Report(
        text,
        Input.Kind.APP,
        Optional.of("ab"),
        Optional.of(text),
        Verdict.UNKNOWN,
        Optional.of(new Fused(0.6999, Fused.Method.SCORES)),
        "p",
        List.of(result),
        List.of(text),
        false,
        List.of(text),
        List.of(text),
        List.of(new Problem("unreadable", text)));
  }

  private static String print(ReportFormat format, Report... reports) {
    StringWriter text = new StringWriter();
    ReportFormat.Printer<Report> printer =
        format.open(
            new PrintWriter(text),
            new Producer("1.2.3", () -> Instant.ofEpochSecond(60, 5_000_001)));
    Stream.of(reports).forEach(printer::print);
    printer.finish(2);
    return text.toString();
  }

  @Test
  void aLineOfJsonHasTheDocumentedKeys() {
    assertThat(print(ReportFormat.JSONL, report("x")))
        .isEqualToIgnoringWhitespace(
            """
        {"schema": 1, "file": "x", "input": "app", "sha256": "ab", "package": "x",
         "verdict": "unknown", "score": 0.6999, "fusion": "scores", "pipeline": "p",
         "stages": [{"role": "static", "bundle": "b", "version": "1.0.0", "model": "m",
                     "outcome": "scored", "score": 0.6999, "micros": 12}],
         "recordings": ["x"], "sandboxed": false, "cautions": ["x"],
         "tampering": ["x"], "problems": [{"code": "unreadable", "message": "x"}]}""");
  }

  @Test
  void jsonIsOneArrayOfAnyLength() {
    String one = ReportJson.of(report("x"));

    assertThat(print(ReportFormat.JSON)).isEqualToIgnoringWhitespace("[]");
    assertThat(print(ReportFormat.JSON, report("x"), report("x")))
        .isEqualToIgnoringWhitespace("[" + one + "," + one + "]");
  }

  @Test
  void theTableNeverRoundsAScoreUpToAThreshold() {
    assertThat(print(ReportFormat.TABLE, report("x")))
        .contains("unknown   0.69  static 0.69", "1 scanned: 1 unknown; 2 skipped");
  }

  @Test
  void aCsvCellIsNeverAFormulaWhateverSeparatorTheSpreadsheetExpects() {
    assertThat(print(ReportFormat.CSV, report("=1+1;\" @a,b-c")).split("\r\n", -1)[1])
        .startsWith(
            "\"'=1+1;'\"\" @a,b-c\",\"app\",\"ab\",\"'=1+1;'\"\" @a,b-c\",\"unknown\",\"0.6999\",\"p\",\"caution: =1+1;'");
  }

  @Test
  void cefEscapesWhatCouldForgeAFieldAndCutsLongText() {
    assertThat(print(ReportFormat.CEF, report("a|b act=allow\\")))
        .startsWith(
            "CEF:0|AMD|AMD|1.2.3|unknown|The app could not be judged|5|rt=60005 act=unknown filePath=a|b act\\=allow\\\\ fileHash=ab cfp1Label=score cfp1=0.6999 ")
        .doesNotContain("act=allow");
    assertThat(print(ReportFormat.CEF, report("=".repeat(2000))))
        .contains("filePath=" + "\\=".repeat(1023) + " fileHash");
  }

  @Test
  void sarifShowsAnUnknownAppAsAFailureAndMakesNoLinkOfItsText() {
    assertThat(print(ReportFormat.SARIF, report("http://a b/[c](d){0}")))
        .contains("\"ruleId\":\"unknown\",\"kind\":\"fail\",\"level\":\"warning\"")
        .contains(
            "caution: http://a b/\\\\[c\\\\](d){{0}};",
            "\"uri\":\"http%3A/a%20b/%5Bc%5D%28d%29%7B0%7D\"")
        .contains("\"executionSuccessful\":true");
    assertThat(print(ReportFormat.SARIF)).contains("\"executionSuccessful\":false");
  }

  @Test
  void sarifIsOneDocumentOfAnyLength() throws IOException {
    for (int reports = 0; reports < 3; reports++) {
      try (JsonParser json =
          new JsonFactory()
              .createParser(
                  print(
                      ReportFormat.SARIF,
                      Collections.nCopies(reports, report("x")).toArray(Report[]::new)))) {
        json.nextToken();
        assertThat(json.skipChildren().nextToken()).isNull();
      }
    }
  }

  @Test
  void anEcsEventHasTheDocumentedFields() {
    assertThat(print(ReportFormat.ECS, report("x")))
        .isEqualToIgnoringWhitespace(
            """
            {"@timestamp": "1970-01-01T00:01:00.005Z", "ecs": {"version": "9.4.0"},
             "message": "The app could not be judged, with a score of 0.69; caution: x; tampering: x; unreadable: x.",
             "event": {"kind": "event", "category": ["malware"], "type": ["info"], "action": "unknown", "outcome": "failure",
                       "dataset": "amd.scan", "severity": 5, "risk_score": 0.6999, "risk_score_norm": 69.99},
             "file": {"path": "x", "hash": {"sha256": "ab"}}, "package": {"name": "x"}, "error": {"code": "unreadable", "message": "x"},
             "observer": {"product": "AMD", "vendor": "AMD", "version": "1.2.3"}, "amd": %s}"""
                .formatted(ReportJson.of(report("x"))));
  }

  @Property(seed = "1")
  void textFromAnAppAddsNoLineAndNoControlCode(@ForAll String any) {
    Report hostile = report(any + "\033[2J\r\n\u009b\u202e$1");
    for (ReportFormat format : ReportFormat.values()) {
      List<String> lines = print(format, hostile).lines().toList();
      assertThat(lines).hasSameSizeAs(print(format, report("x")).lines().toList());
      assertThat(String.join("", lines)).doesNotContainPattern("[\\x00-\\x1f\\x80-\\x9f\\p{Cf}]");
    }
  }
}
