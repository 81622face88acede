package amd.api.sample;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/**
 * Something that could not be read or run. A report with a problem is never {@code allow}.
 *
 * @param code stable, for scripts
 * @param message names the cause, for people
 */
public record Problem(String code, String message) {
  /** The file is not an Android app. */
  public static final String NOT_AN_APP = "not-an-app";

  /** The file, or a part of it, is missing, cut off or damaged. */
  public static final String UNREADABLE = "unreadable";

  /** A part that we need is encrypted. */
  public static final String ENCRYPTED = "encrypted";

  /** The input is past a stated limit. */
  public static final String LIMIT = "limit";

  /** A stage or fusion threw, or gave no valid score. */
  public static final String STAGE_FAILED = "stage-failed";

  /** A stage took too long or is suspended for that, or the scan passed its deadline. */
  public static final String TIMEOUT = "timeout";

  /** Nothing serves a role that the scan needs. */
  public static final String STAGE_MISSING = "stage-missing";

  /** The input was read, and holds nothing that the models read. */
  public static final String NOT_JUDGED = "not-judged";

  /** The sandbox failed, ran out of time, or recorded nothing. */
  public static final String SANDBOX_FAILED = "sandbox-failed";

  /** The scan was called off before it ended. */
  public static final String CANCELLED = "cancelled";

  /** A server died during the scan, and again when it ran alone. */
  public static final String CRASHED = "crashed";

  /** The same, as one of a file that has the part with this name. */
  public Problem in(String part) {
    return new Problem(code, part + ": " + message);
  }

  /** The problem that a failed read amounts to, in words that name its cause. */
  public static Problem of(IOException failure) {
    if (failure instanceof ProblemException known) {
      return known.problem();
    }
    if (failure instanceof NoSuchFileException) {
      return new Problem(UNREADABLE, "no such file or folder");
    }
    if (failure instanceof EOFException) {
      return new Problem(UNREADABLE, "the file is cut off");
    }
    if (failure instanceof AccessDeniedException) {
      return new Problem(UNREADABLE, "permission denied");
    }
    return new Problem(UNREADABLE, Objects.toString(failure.getMessage(), failure.toString()));
  }
}
