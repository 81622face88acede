package amd.addon.sequence;

import amd.api.sample.ApiCalls;
import amd.api.sample.Sample;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Where a list of names comes from. A model judges only lists like those it was trained on. */
enum Origin {
  /** In the order of their first call. */
  SANDBOX("the calls in a sandbox's report"),
  /** In the order of the program's table. */
  IMPORTS("a Windows program's imports"),
  /** Sorted, as a DEX file lists them. */
  CODE("the platform calls in an app's code");

  private final String description;

  Origin(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  /** A sample's names, unless they were not observed. */
  Optional<List<String>> read(Sample sample) {
    return switch (this) {
      case SANDBOX -> sample.facet(Called.class).map(Called::names);
      case IMPORTS -> sample.facet(Imports.class).map(Imports::names);
      case CODE ->
          sample.facet(ApiCalls.class).map(calls -> calls.methods().stream().sorted().toList());
    };
  }

  /** Windows and its sandboxes spell one name in several cases. */
  static List<String> distinct(Collection<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().toList();
  }

  static List<String> asParts(List<String> names) {
    return names.stream().map(name -> "name:" + name).toList();
  }
}
