package amd.server;

import amd.api.sample.Input;
import amd.api.scan.Verdict;
import amd.report.Digest;
import amd.server.history.Scan;
import amd.server.history.ScanId;
import amd.server.upload.Job;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Rows for tests. */
public final class Stored {
  private Stored() {}

  public static String hash(long number) {
    return String.format("%064x", number);
  }

  public static Scan scan(ScanId id, String sha256, String name, Verdict verdict) {
    return new Scan(
        id,
        "suite",
        new Digest(
            Optional.of(id.toString()),
            id.time(),
            "app.apk",
            Input.Kind.APP,
            Optional.of(sha256),
            Optional.of(name),
            verdict,
            OptionalDouble.empty(),
            "p",
            "",
            Optional.empty(),
            "{}"));
  }

  public static Job job(ScanId id, String sha256) {
    return new Job(
        id,
        "suite",
        new Job.Order(Input.Kind.APP, false, false, true, Optional.empty()),
        List.of(new Job.Part("app.apk", sha256)),
        0);
  }
}
