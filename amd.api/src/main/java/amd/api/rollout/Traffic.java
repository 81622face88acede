package amd.api.rollout;

/**
 * Which scans a version gets. One version at a time can be on trial, in shadow or in a split.
 *
 * @param percent of the apps whose verdict it decides
 * @param budget past which a trial is rolled back
 */
public record Traffic(Mode mode, int percent, Budget budget) {
  /** How a version takes part. */
  public enum Mode {
    /** It scores live traffic afterwards, and decides nothing. */
    SHADOW,
    /** It decides for a share of the apps, which their SHA-256 chooses. */
    SPLIT,
    ALL
  }

  public Traffic {
    if (mode == Mode.SPLIT
        ? percent < 1 || percent > 99
        : percent != (mode == Mode.ALL ? 100 : 0)) {
      throw new IllegalArgumentException("a split takes 1 to 99 percent, not " + percent);
    }
  }

  /** Every scan. */
  public static Traffic all() {
    return new Traffic(Mode.ALL, 100, Budget.USUAL);
  }

  /** A trial that decides nothing. */
  public static Traffic shadow() {
    return new Traffic(Mode.SHADOW, 0, Budget.USUAL);
  }

  /** A trial that decides for some percent of the apps. */
  public static Traffic split(int percent) {
    return new Traffic(Mode.SPLIT, percent, Budget.USUAL);
  }

  /** The same, with another budget. */
  public Traffic within(Budget other) {
    return new Traffic(mode, percent, other);
  }
}
