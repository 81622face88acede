package amd.spark;

import amd.api.sample.Checksum;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Manifest;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.stage.Fused;
import amd.embed.Amd;
import amd.report.ReportJson;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** What a job makes of each input. A row starts with its source, and ends with its JSON. */
sealed interface Work extends Serializable {
  /** The name of its rows, and of the column with their JSON. */
  String name();

  /** The columns between the source and the JSON. */
  String columns();

  boolean takes(Input input);

  /** Takes what turns a path on this machine into the one that the user knows. */
  Row row(Amd amd, String source, Input input, UnaryOperator<String> rename);

  /** Differs whenever the rows of the same input can. */
  String describe(Amd amd);

  default StructType schema() {
    return StructType.fromDDL("source STRING, " + columns() + ", " + name() + " STRING");
  }

  /** Judges each input. */
  record Scan(boolean full, boolean explain) implements Work {
    static final String NAME = "report";

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public String columns() {
      return "file STRING, input STRING, sha256 STRING, package STRING, verdict STRING, score DOUBLE, pipeline STRING";
    }

    @Override
    public boolean takes(Input input) {
      return true;
    }

    @Override
    public Row row(Amd amd, String source, Input input, UnaryOperator<String> rename) {
      Report report = amd.scan(new ScanRequest(input, full).explained(explain)).reworded(rename);
      return RowFactory.create(
          source,
          report.file(),
          report.input().name().toLowerCase(Locale.ROOT),
          report.sha256().orElse(null),
          report.packageName().orElse(null),
          report.verdict().name().toLowerCase(Locale.ROOT),
          report.fused().map(Fused::score).orElse(null),
          report.pipeline(),
          ReportJson.of(report));
    }

    @Override
    public String describe(Amd amd) {
      String pipeline = amd.scan(new ScanRequest(Input.facts("", List.of()), false)).pipeline();
      return "the pipeline " + pipeline + (full ? " --full" : "") + (explain ? " --explain" : "");
    }
  }

  /** Extracts each app's facts. */
  record Facts() implements Work {
    static final String NAME = "facts";

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public String columns() {
      return "file STRING, sha256 STRING, package STRING";
    }

    @Override
    public boolean takes(Input input) {
      return input.kind() != Input.Kind.RECORDING;
    }

    @Override
    public Row row(Amd amd, String source, Input input, UnaryOperator<String> rename) {
      Input named =
          new Input(
              rename.apply(input.name()),
              input.kind(),
              input.file(),
              input.facets(),
              input.problems());
      try (Inspection sample = amd.inspector().open(named)) {
        String json = amd.facts(sample);
        return RowFactory.create(
            source,
            named.name(),
            sample.facet(Checksum.class).map(Checksum::sha256).orElse(null),
            sample.facet(Manifest.class).flatMap(Manifest::packageName).orElse(null),
            json);
      }
    }

    @Override
    public String describe(Amd amd) {
      return "the extractor";
    }
  }
}
