package amd.model.feature;

import amd.api.train.Example;
import amd.api.train.TrainingSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;

/** Chooses and scales features, from training rows alone. */
public final class Vocabulary {
  private Vocabulary() {}

  /**
   * The features of the given groups that vary and are not rare, sorted by name.
   *
   * @param minRows in how many training rows a feature must be other than zero
   */
  public static FeatureEncoder fit(TrainingSet set, Set<FeatureGroup> groups, int minRows) {
    List<Feature> features = new ArrayList<>();
    for (FeatureGroup group : groups) {
      Map<String, Tally> tallies = new HashMap<>();
      Tally observed = new Tally();
      for (Example example : set.training()) {
        ObjDoubleConsumer<String> count =
            (name, value) ->
                tallies.computeIfAbsent(name, n -> new Tally()).add(value, example.weight());
        if (group.read(example.sample(), count)) {
          observed.add(0, example.weight());
        }
      }
      tallies.forEach(
          (name, tally) -> {
            if (group.omitsZeros()) {
              tally.addZerosUpTo(observed);
            }
            if (tally.nonZero >= minRows
                && tally.low < tally.high
                && set.features().contains(group.qualify(name))) {
              features.add(tally.toFeature(group.qualify(name)));
            }
          });
    }
    if (features.isEmpty()) {
      throw new IllegalArgumentException(
          "no feature to train on: none varies and occurs in at least "
              + minRows
              + " training rows");
    }
    features.sort(Comparator.comparing(Feature::name));
    return new FeatureEncoder(features);
  }

  /** The range and weighted mean of one feature's compressed values. */
  private static final class Tally {
    private int rows;
    private int nonZero;
    private double weight;
    private double missingWeight;
    private double sum;
    private double low = Double.POSITIVE_INFINITY;
    private double high = Double.NEGATIVE_INFINITY;

    void add(double value, double rowWeight) {
      rows++;
      if (Double.isNaN(value)) {
        missingWeight += rowWeight;
        return;
      }
      double compressed = Feature.compress(value);
      nonZero += value == 0 ? 0 : 1;
      weight += rowWeight;
      sum += rowWeight * compressed;
      low = Math.min(low, compressed);
      high = Math.max(high, compressed);
    }

    void addZerosUpTo(Tally group) {
      if (rows < group.rows) {
        add(0, group.weight - weight - missingWeight);
      }
    }

    Feature toFeature(String name) {
      return new Feature(name, low, high, (sum / weight - low) / (high - low));
    }
  }
}
