package amd.api.internal.lab;

import java.nio.file.Path;

/** Which rows are tested, and which models are tested on them. */
public sealed interface Protocol {
  /** Splits at random, 70/15/15, with seeds 1 to {@code count}. */
  record Seeds(int count) implements Protocol {
    public Seeds {
      requireAtLeast("--seeds", count, 1);
    }
  }

  /** Tests on each of some folds in turn. */
  record Folds(int count) implements Protocol {
    public Folds {
      requireAtLeast("--folds", count, 2);
    }
  }

  /** Trains on the oldest 70% of the rows, validates on the next 15%, and tests on the newest. */
  record ByTime() implements Protocol {}

  /** Tests on each whole source in turn. */
  record BySource() implements Protocol {}

  /** Tests on each of the largest families in turn, with 15% of the benign rows. */
  record ByFamily(int count) implements Protocol {
    public ByFamily {
      requireAtLeast("--families", count, 1);
    }
  }

  /** Trains nothing, and tests a models folder on all rows. */
  record Trained(Path models) implements Protocol {}

  private static void requireAtLeast(String option, int count, int least) {
    if (count < least) {
      throw new IllegalArgumentException(option + " must be at least " + least);
    }
  }
}
