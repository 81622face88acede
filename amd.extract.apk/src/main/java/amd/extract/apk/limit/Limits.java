package amd.extract.apk.limit;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.api.scan.Section;
import java.util.EnumMap;
import java.util.Map;

/** The limits in force. It is immutable. */
public final class Limits {
  static final String SECTION = "limits";

  private final Map<Limit, Integer> values = new EnumMap<>(Limit.class);

  /**
   * Takes the settings of its section. It throws, with a message for the operator, if one is wrong.
   */
  public Limits(Map<String, ?> settings) {
    Section section = new Section(SECTION, settings);
    for (Limit limit : Limit.values()) {
      values.put(limit, section.count(limit.key(), limit.byDefault()));
    }
  }

  /** In bytes, if it is a size. */
  public long get(Limit limit) {
    long value = requireNonNull(values.get(limit));
    return limit.isSize() ? value << 20 : value;
  }

  /**
   * Throws if an amount is past a limit. Takes the start of a sentence, such as "classes.dex is".
   */
  public void require(Limit limit, long amount, String subject) throws ProblemException {
    if (amount < 0 || amount > get(limit)) {
      throw refusal(limit, subject);
    }
  }

  ProblemException refusal(Limit limit, String subject) {
    return new ProblemException(
        Problem.LIMIT,
        subject
            + " past the limit of "
            + values.get(limit)
            + (limit.isSize() ? " MB" : "")
            + "; to raise it, "
            + (limit == Limit.MEMORY ? "give Java a larger heap, or " : "")
            + "set "
            + SECTION
            + "."
            + limit.key()
            + " in --config");
  }
}
