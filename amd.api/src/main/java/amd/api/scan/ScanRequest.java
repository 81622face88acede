package amd.api.scan;

import amd.api.sample.Input;
import java.nio.file.Path;

/**
 * What to scan, and how.
 *
 * @param full whether every stage runs, even if the screen clears the app
 */
public record ScanRequest(Input input, boolean full) {

  /** An ordinary scan of an app's file. */
  public static ScanRequest of(Path app) {
    return new ScanRequest(Input.app(app), false);
  }
}
