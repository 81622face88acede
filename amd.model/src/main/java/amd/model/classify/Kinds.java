package amd.model.classify;

import amd.api.train.Example;
import amd.api.train.TrainingSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Which kinds of input a model may learn from, and so be applied to. */
public final class Kinds {
  private Kinds() {}

  /**
   * The kinds of a facet that occur with every label of the training rows, sorted. From any other,
   * a model would only learn that the kind tells the label.
   */
  public static <F, K extends Comparable<K>> List<K> learnt(
      TrainingSet set, Class<F> facet, Function<F, K> kind) {
    SortedMap<K, Set<Boolean>> labels = new TreeMap<>();
    for (Example row : set.training()) {
      row.sample()
          .facet(facet)
          .map(kind)
          .ifPresent(
              found -> labels.computeIfAbsent(found, key -> new HashSet<>()).add(row.malware()));
    }
    long all = set.training().stream().map(Example::malware).distinct().count();
    labels.values().removeIf(seen -> seen.size() < all);
    if (labels.isEmpty()) {
      throw new IllegalArgumentException(
          "the benign rows and the malware are different kinds of file; a model would learn only that");
    }
    return List.copyOf(labels.keySet());
  }
}
