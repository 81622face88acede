package amd.api.sample;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What an app declares. An app's own manifest has every set and list; stored facts and table rows
 * may lack any of them.
 *
 * @param permissions those that it asks for, by full name
 * @param actions those in its components' intent filters
 * @param categories those in its components' intent filters
 * @param componentCounts how many it has of each kind that was observed
 */
public record Manifest(
    Optional<String> packageName,
    OptionalLong versionCode,
    Optional<SdkLevel> minSdk,
    Optional<SdkLevel> targetSdk,
    Optional<Set<String>> permissions,
    Optional<Set<String>> actions,
    Optional<Set<String>> categories,
    Map<AppComponent.Kind, Integer> componentCounts,
    Optional<List<AppComponent>> components) {

  public Manifest {
    permissions = permissions.map(Set::copyOf);
    actions = actions.map(Set::copyOf);
    categories = categories.map(Set::copyOf);
    componentCounts = Map.copyOf(componentCounts);
    components = components.map(List::copyOf);
  }

  /** This manifest with each of its sets of names changed, if it was observed. */
  public Manifest withNames(
      UnaryOperator<Set<String>> ofPermissions,
      UnaryOperator<Set<String>> ofActions,
      UnaryOperator<Set<String>> ofCategories) {
    return new Manifest(
        packageName,
        versionCode,
        minSdk,
        targetSdk,
        permissions.map(ofPermissions),
        actions.map(ofActions),
        categories.map(ofCategories),
        componentCounts,
        components);
  }

  /** A manifest of which at most the permissions and the actions were observed. */
  public static Manifest of(Optional<Set<String>> permissions, Optional<Set<String>> actions) {
    return of(permissions, actions, Optional.empty());
  }

  /** A manifest of which at most the sets of names were observed. */
  public static Manifest of(
      Optional<Set<String>> permissions,
      Optional<Set<String>> actions,
      Optional<Set<String>> categories) {
    return new Manifest(
        Optional.empty(),
        OptionalLong.empty(),
        Optional.empty(),
        Optional.empty(),
        permissions,
        actions,
        categories,
        Map.of(),
        Optional.empty());
  }
}
