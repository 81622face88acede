package amd.runtime.scan;

import amd.api.scan.StageInfo;
import amd.api.stage.ModelInfo;

/**
 * A stage, a fusion or a loader, with where it comes from.
 *
 * @param name the role, or a loader's kind
 * @param <S> which of them it is
 */
public record Provided<S>(S service, String name, String bundle, String version, ModelInfo model) {

  StageInfo info(boolean serving) {
    return new StageInfo(name, bundle, version, model, serving);
  }
}
