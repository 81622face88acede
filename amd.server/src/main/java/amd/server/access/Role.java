package amd.server.access;

/** What a token may do. Each role may do all that those before it may. */
public enum Role {
  /** Submits scans, and reads its own. */
  SCAN,
  /** Reads all scans, and labels apps. */
  ANALYST,
  /** Changes models, the policy and tokens. */
  ADMINISTRATOR;

  /** Whether it may do what another may. */
  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }
}
