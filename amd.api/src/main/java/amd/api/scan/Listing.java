package amd.api.scan;

/**
 * The entry of a policy's list that decided a verdict.
 *
 * @param value the SHA-256 of the file or of the certificate, in lower-case hexadecimal
 * @param reason as the policy gives it; may be empty
 */
public record Listing(Action action, Key key, String value, String reason) {
  /** The verdict that it gives. */
  public Verdict verdict() {
    return action == Action.DENY ? Verdict.BLOCK : Verdict.ALLOW;
  }

  /** Which list it is on. */
  public enum Action {
    ALLOW,
    DENY
  }

  /** What it is matched by. */
  public enum Key {
    SHA256,
    SIGNER
  }
}
