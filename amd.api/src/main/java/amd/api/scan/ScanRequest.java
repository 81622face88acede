package amd.api.scan;

import amd.api.sample.Input;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * What to scan, and how.
 *
 * @param full whether every stage runs, even if the screen clears the app
 * @param explain whether the report gets an {@link Explanation}
 * @param deadline how long the scan may take; past it the verdict is {@code unknown}
 * @param reference the caller's own name for the scan, which the report repeats
 * @param release runs once, when nothing reads the input any more. That is later than the report if
 *     a candidate scores it in shadow, or a stage overran its time
 */
public record ScanRequest(
    Input input,
    boolean full,
    boolean explain,
    Optional<Duration> deadline,
    Optional<String> reference,
    Runnable release) {
  /** A request with no deadline and no reference. */
  public ScanRequest(Input input, boolean full) {
    this(input, full, false, Optional.empty(), Optional.empty(), () -> {});
  }

  /** An ordinary scan of an app's file. */
  public static ScanRequest of(Path app) {
    return new ScanRequest(Input.app(app), false);
  }

  /** This request, with or without an explanation. */
  public ScanRequest explained(boolean wanted) {
    return new ScanRequest(input, full, wanted, deadline, reference, release);
  }

  /** This request with a deadline. */
  public ScanRequest within(Duration time) {
    return new ScanRequest(input, full, explain, Optional.of(time), reference, release);
  }

  /** This request with the caller's own name for it. */
  public ScanRequest referencedAs(String name) {
    return new ScanRequest(input, full, explain, deadline, Optional.of(name), release);
  }

  /** This request for another input. */
  public ScanRequest with(Input other) {
    return new ScanRequest(other, full, explain, deadline, reference, release);
  }

  /** This request with something to do, such as deleting its file, when it has been read. */
  public ScanRequest releasing(Runnable action) {
    return new ScanRequest(input, full, explain, deadline, reference, action);
  }
}
