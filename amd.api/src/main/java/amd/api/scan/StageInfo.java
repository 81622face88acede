package amd.api.scan;

import amd.api.stage.ModelInfo;

/**
 * A stage or a fusion, and where it comes from.
 *
 * @param role {@value #FUSION} for a fusion
 * @param bundle the symbolic name of the bundle with its code
 * @param serving whether it is the one that scans use for its role
 */
public record StageInfo(
    String role, String bundle, String version, ModelInfo model, boolean serving) {
  /** The role under which a fusion is listed. */
  public static final String FUSION = "fusion";
}
