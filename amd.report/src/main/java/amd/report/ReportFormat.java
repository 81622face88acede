package amd.report;

import amd.api.scan.Report;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;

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

  /** Starts a batch of scans that have just ended. */
  public Printer<Report> open(PrintWriter out, Producer producer) {
    if (this == TABLE) {
      return new ReportTable(out);
    }
    if (this == JSONL) {
      return report -> ReportJson.print(report, out); // The format of bulk work needs no digest.
    }
    Printer<Digest> digests =
        this == SARIF
            ? new ReportSarif(out, producer.version(), false)
            : openDigests(out, producer.version());
    return new Printer<>() {
      @Override
      public void print(Report report) {
        digests.print(
            Digest.of(Optional.empty(), producer.clock().instant(), report, ReportJson.of(report)));
      }

      @Override
      public void finish(int skipped) {
        digests.finish(skipped);
      }
    };
  }

  /** Starts a batch of stored scans, given the version of AMD. They cannot be a table. */
  public Printer<Digest> openDigests(PrintWriter out, String version) {
    return switch (this) {
      case TABLE -> throw new IllegalArgumentException("a table needs whole reports");
      case JSON -> new JsonArray(out);
      case JSONL -> digest -> out.println(digest.json());
      case CSV -> new ReportCsv(out);
      case SARIF -> new ReportSarif(out, version, true);
      case ECS -> digest -> out.println(ReportEcs.of(digest, version));
      case CEF -> digest -> out.println(ReportCef.of(digest, version));
    };
  }

  /** A whole batch of stored scans. */
  public String text(List<Digest> digests, String version) {
    StringWriter text = new StringWriter();
    Printer<Digest> printer = openDigests(new PrintWriter(text), version);
    digests.forEach(printer::print);
    printer.finish(0);
    return text.toString();
  }

  /**
   * Prints one batch, from one thread.
   *
   * @param <R> the form in which it takes a report
   */
  public interface Printer<R> {
    /** Prints the next report. */
    void print(R report);

    /** Ends the batch, given how many files were none of our inputs. */
    default void finish(int skipped) {}
  }

  private static final class JsonArray implements Printer<Digest> {
    private final PrintWriter out;
    private boolean started;

    JsonArray(PrintWriter out) {
      this.out = out;
    }

    @Override
    public void print(Digest report) {
      out.println(started ? "," : "[");
      out.print(report.json());
      started = true;
    }

    @Override
    public void finish(int skipped) {
      out.println(started ? System.lineSeparator() + "]" : "[]");
    }
  }
}
