package amd.runtime.scan;

import amd.api.scan.StageInfo;
import amd.api.stage.ModelInfo;
import java.util.List;

/**
 * A service or a loaded model, with where it comes from.
 *
 * @param type the interface as which it was offered; one object may be offered as several
 * @param name the role, or a loader's kind
 * @param <S> that interface
 */
public record Provided<S>(
    Class<S> type, S service, String name, String bundle, String version, ModelInfo model) {
  /** Those that were offered as one type, in their order. */
  public static <T> List<Provided<T>> ofType(Class<T> type, List<Provided<?>> all) {
    return all.stream()
        .filter(each -> each.type == type)
        .map(each -> each.offering(type, type.cast(each.service), each.name, each.model))
        .toList();
  }

  /** Something else from the same bundle, as a loader's model is. */
  public <T> Provided<T> offering(Class<T> otherType, T other, String role, ModelInfo otherModel) {
    return new Provided<>(otherType, other, role, bundle, version, otherModel);
  }

  StageInfo info(boolean serving) {
    return new StageInfo(name, bundle, version, model, serving);
  }
}
