package amd.model.feature;

import amd.api.sample.ApiCalls;
import amd.api.sample.Code;
import amd.api.sample.Columns;
import amd.api.sample.Manifest;
import amd.api.sample.Sample;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;

/** Features that come from one place, and are observed or not as a whole. */
public enum FeatureGroup {
  PERMISSION,
  ACTION,
  CATEGORY,
  /** SDK levels, and counts of components and of exported ones. */
  MANIFEST,
  /** The shape of the package's name. */
  PACKAGE,
  DEX,
  /** Each trigram's occurrences in a million. */
  OPCODE,
  /** It comes after those two, whose pass over the code finds the calls too. */
  API,
  /** A table's column that no extractor reproduces. */
  COLUMN;

  /** The groups whose features are names that an app lists or does not. */
  public static final Set<FeatureGroup> FLAGS = Set.of(PERMISSION, ACTION, CATEGORY, API);

  private final String prefix = key() + ":";

  /** Its name for users. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The group that a feature's full name states. */
  public static Optional<FeatureGroup> of(String feature) {
    for (FeatureGroup group : values()) {
      if (feature.startsWith(group.prefix)) {
        return Optional.of(group);
      }
    }
    return Optional.empty();
  }

  /** The full name of one of this group's features. */
  public String qualify(String name) {
    return prefix + name;
  }

  /** The name within this group of a feature that belongs to it. */
  public String unqualify(String feature) {
    return feature.substring(prefix.length());
  }

  /** Whether a feature that {@link #read} leaves out is zero. If not, it was not observed. */
  public boolean omitsZeros() {
    return this != MANIFEST && this != PACKAGE && this != DEX;
  }

  /**
   * Hands over the sample's features in this group, by their names within it. It extracts no facet
   * that another group needs.
   *
   * @return whether the group was observed
   */
  public boolean read(Sample sample, ObjDoubleConsumer<String> features) {
    return switch (this) {
      case PERMISSION -> flags(manifest(sample).flatMap(Manifest::permissions), features);
      case ACTION -> flags(manifest(sample).flatMap(Manifest::actions), features);
      case CATEGORY -> flags(manifest(sample).flatMap(Manifest::categories), features);
      case API -> flags(sample.facet(ApiCalls.class).map(ApiCalls::methods), features);
      case MANIFEST -> numbers(manifest(sample).flatMap(Measures::ofManifest), features);
      case PACKAGE ->
          numbers(
              manifest(sample).flatMap(Manifest::packageName).map(Measures::ofPackageName),
              features);
      case DEX -> numbers(sample.facet(Code.class).flatMap(Measures::ofCode), features);
      case OPCODE ->
          numbers(
              sample.facet(Code.class).flatMap(Code::opcodeTrigrams).map(Measures::perMillion),
              features);
      case COLUMN -> numbers(sample.facet(Columns.class).map(Columns::values), features);
    };
  }

  private static Optional<Manifest> manifest(Sample sample) {
    return sample.facet(Manifest.class);
  }

  private static boolean flags(Optional<Set<String>> names, ObjDoubleConsumer<String> features) {
    for (String name : names.orElse(Set.of())) {
      features.accept(name, 1);
    }
    return names.isPresent();
  }

  private static boolean numbers(
      Optional<Map<String, Double>> values, ObjDoubleConsumer<String> features) {
    values.ifPresent(present -> present.forEach(features::accept));
    return values.isPresent();
  }
}
