package amd.report;

import amd.api.scan.Report;
import java.io.PrintWriter;

/** The ways to print a batch of reports. Each prints a report as soon as it gets it. */
public enum ReportFormat {
  /** A row for each report, its reasons below it, and a count at the end. */
  TABLE,
  /** One array. */
  JSON,
  /** One object on each line. */
  JSONL,
  /** A row for each report, below a header. */
  CSV,
  /** One log of SARIF 2.1.0. */
  SARIF,
  /** An event of the Elastic Common Schema on each line. */
  ECS,
  /** An event of the Common Event Format on each line. */
  CEF;

  /** Starts a batch. */
  public Printer open(PrintWriter out, Producer producer) {
    return switch (this) {
      case TABLE -> new ReportTable(out);
      case JSON -> new JsonArray(out);
      case JSONL -> report -> out.println(ReportJson.of(report));
      case CSV -> new ReportCsv(out);
      case SARIF -> new ReportSarif(out, producer);
      case ECS -> report -> out.println(ReportEcs.of(report, producer));
      case CEF -> report -> out.println(ReportCef.of(report, producer));
    };
  }

  /** Prints one batch, from one thread. */
  public interface Printer {
    /** Prints the next report. */
    void print(Report report);

    /** Ends the batch, given how many files were none of our inputs. */
    default void finish(int skipped) {}
  }

  private static final class JsonArray implements Printer {
    private final PrintWriter out;
    private boolean started;

    JsonArray(PrintWriter out) {
      this.out = out;
    }

    @Override
    public void print(Report report) {
      out.println(started ? "," : "[");
      out.print(ReportJson.of(report));
      started = true;
    }

    @Override
    public void finish(int skipped) {
      out.println(started ? System.lineSeparator() + "]" : "[]");
    }
  }
}
