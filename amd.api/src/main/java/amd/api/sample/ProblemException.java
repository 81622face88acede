package amd.api.sample;

import java.io.IOException;

/** A failed read that knows which {@link Problem} it is. */
public final class ProblemException extends IOException {
  private final String code;

  /** Takes one of the codes in {@link Problem}, and a message that names the cause. */
  public ProblemException(String code, String message) {
    super(message);
    this.code = code;
  }

  /** The problem as a report shows it. */
  public Problem problem() {
    return new Problem(code, String.valueOf(getMessage()));
  }
}
