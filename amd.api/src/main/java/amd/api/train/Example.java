package amd.api.train;

import amd.api.sample.Sample;
import java.util.Optional;

/**
 * A labelled sample.
 *
 * @param weight how much it counts; the mean over a list is 1
 * @param family the family or category of malware, if the data names it
 */
public record Example(Sample sample, boolean malware, double weight, Optional<String> family) {
  /** One with no family. */
  public Example(Sample sample, boolean malware, double weight) {
    this(sample, malware, weight, Optional.empty());
  }
}
