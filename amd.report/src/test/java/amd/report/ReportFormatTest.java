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
import java.io.PrintWriter;
import java.io.StringWriter;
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
    ReportFormat.Printer printer = format.open(new PrintWriter(text));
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
