package amd.runtime.scan;

import amd.api.scan.StageInfo;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A service or a loaded model, with where it comes from.
 *
 * @param type the interface as which it was offered; one object may be offered as several
 * @param name the role, or a loader's kind
 * @param <S> that interface
 */
public record Provided<S>(
    Class<S> type, S service, String name, Origin origin, ModelInfo model, Health health) {
  /**
   * The bundle with a service's code.
   *
   * @param builtIn whether it came with AMD, so that its work is known to end
   */
  public record Origin(String bundle, String version, boolean builtIn) {}

  public Provided(Class<S> type, S service, String name, Origin origin, ModelInfo model) {
    this(type, service, name, origin, model, new Health());
  }

  /** Those that were offered as one type, in their order. */
  public static <T> List<Provided<T>> ofType(Class<T> type, List<Provided<?>> all) {
    return all.stream()
        .filter(each -> each.type == type)
        .map(
            each ->
                new Provided<>(
                    type, type.cast(each.service), each.name, each.origin, each.model, each.health))
        .toList();
  }

  /** The first stage in a role. */
  public static Optional<Provided<Stage>> firstStage(String role, List<Provided<?>> all) {
    return ofType(Stage.class, all).stream().filter(stage -> stage.name.equals(role)).findFirst();
  }

  /** It is one offer, whatever its service takes for equal. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Provided<?> provided && provided.health == health;
  }

  @Override
  public int hashCode() {
    return health.hashCode();
  }

  StageInfo info(boolean serving) {
    return new StageInfo(name, origin.bundle(), origin.version(), model, serving);
  }
}
