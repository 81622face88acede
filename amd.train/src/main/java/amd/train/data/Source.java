package amd.train.data;

import amd.model.feature.FeatureGroup;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The rows from one {@code --data} path.
 *
 * @param observes whether a feature would show in these rows, if an app had it
 * @param recorded whether any row has a trace
 * @param notes what was left out, and why
 */
public record Source(
    Path path, List<Row> rows, Predicate<String> observes, boolean recorded, List<String> notes) {
  /** This source, as if it observed only some groups of features. */
  public Source limitedTo(Set<FeatureGroup> groups) {
    return new Source(
        path,
        rows,
        observes.and(feature -> groups.contains(FeatureGroup.of(feature).orElseThrow())),
        recorded,
        notes);
  }
}
