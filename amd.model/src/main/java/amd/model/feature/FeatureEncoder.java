package amd.model.feature;

import amd.api.sample.Sample;
import amd.api.stage.Assessment;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a sample into a model's input. It asks only for the facets that its features need. */
public final class FeatureEncoder {
  private final List<Feature> features;
  private final List<Index> indexes;

  /** Each feature's value where its group is observed and does not list it; NaN if unknown then. */
  private final float[] unlisted;

  /** Each feature's value for a 1, which nearly all values are. */
  private final float[] flagged;

  /** The position of each of one group's features, by its name in that group. */
  private record Index(FeatureGroup group, Map<String, Integer> positions) {}

  /** An encoder whose output has these features, in this order. */
  public FeatureEncoder(List<Feature> features) {
    this.features = List.copyOf(features);
    unlisted = new float[features.size()];
    flagged = new float[features.size()];
    Map<FeatureGroup, Map<String, Integer>> positions = new EnumMap<>(FeatureGroup.class);
    for (int i = 0; i < unlisted.length; i++) {
      Feature feature = features.get(i);
      FeatureGroup group = feature.group();
      positions
          .computeIfAbsent(group, g -> new HashMap<>())
          .put(group.unqualify(feature.name()), i);
      unlisted[i] = group.omitsZeros() ? feature.scale(0) : Float.NaN;
      flagged[i] = feature.scale(1);
    }
    indexes =
        positions.entrySet().stream()
            .map(group -> new Index(group.getKey(), group.getValue()))
            .toList();
  }

  /** Reads what {@link #write} wrote. */
  public static FeatureEncoder read(ModelReader in) {
    return new FeatureEncoder(
        in.readList(
            () -> new Feature(in.readText(), in.readDouble(), in.readDouble(), in.readDouble())));
  }

  /** Writes the vocabulary and its scaling. */
  public void write(ModelWriter out) {
    out.writeList(
        features,
        feature -> {
          out.writeText(feature.name());
          out.writeDouble(feature.low());
          out.writeDouble(feature.high());
          out.writeDouble(feature.mean());
        });
  }

  /** The features, in the order of the output. */
  public List<Feature> features() {
    return features;
  }

  /** An encoder of only the features at these positions, in this order. */
  public FeatureEncoder select(int[] positions) {
    return new FeatureEncoder(Arrays.stream(positions).mapToObj(features::get).toList());
  }

  /** An encoder of its own features, and then of those that only the other has. */
  public FeatureEncoder plus(FeatureEncoder other) {
    Set<String> names = features.stream().map(Feature::name).collect(Collectors.toSet());
    return new FeatureEncoder(
        Stream.concat(
                features.stream(),
                other.features.stream().filter(feature -> !names.contains(feature.name())))
            .toList());
  }

  /** The groups that it reads, in words for a reason to abstain: {@code permission, api}. */
  public String groups() {
    return indexes.stream().map(index -> index.group().key()).collect(Collectors.joining(", "));
  }

  /** What a stage says of a sample in which none of these features was observed. */
  public Assessment abstention() {
    return new Assessment.Abstained(
        "none of the features that it reads was observed (" + groups() + ")");
  }

  /** Encodes a sample. A feature that was not observed gets its mean, which tells nothing. */
  public Encoded encode(Sample sample) {
    float[] values = unlisted.clone();
    for (Index index : indexes) {
      Map<String, Integer> positions = index.positions();
      ObjDoubleConsumer<String> place =
          (name, value) -> {
            Integer position = positions.get(name);
            if (position != null) {
              values[position] =
                  value == 1 ? flagged[position] : features.get(position).scale(value);
            }
          };
      if (!index.group().read(sample, place)) {
        positions.values().forEach(position -> values[position] = Float.NaN);
      }
    }
    int observed = values.length;
    for (int i = 0; i < values.length; i++) {
      if (Float.isNaN(values[i])) {
        values[i] = (float) features.get(i).mean();
        observed--;
      }
    }
    return new Encoded(values, observed);
  }

  /**
   * A model's input.
   *
   * @param observed how many of the values come from the sample
   */
  public record Encoded(float[] values, int observed) {}
}
