package amd.api.internal.lab;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What an evaluation is to measure.
 *
 * @param splits a folder for each run's rows, as tables
 * @param padding how many harmless-looking features to add to each caught app; 0 for no such test
 * @param learningCurve whether the first run is repeated on parts of its training rows
 */
public record Study(Protocol protocol, Optional<Path> splits, int padding, boolean learningCurve) {
  public Study {
    if (padding < 0) {
      throw new IllegalArgumentException("--padding must not be negative");
    }
  }
}
