package amd.api.sample;

import java.nio.file.Path;
import java.util.List;

/**
 * A file to read.
 *
 * @param recordings those that belong to the app in it
 */
public record Found(Path file, List<Path> recordings) {
  public Found {
    recordings = List.copyOf(recordings);
  }

  /** A file with no recordings. */
  public static Found alone(Path file) {
    return new Found(file, List.of());
  }
}
