package amd.addon.sequence;

import amd.api.sample.Sample;
import amd.api.train.Example;
import amd.api.train.TrainingSet;
import amd.model.classify.Classes;
import amd.model.classify.Names;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Turns a sample's names into the ids that the LSTM reads.
 *
 * @param common the names that several training rows had, by which a strange list is known
 * @param telling those of them that the network reads
 * @param length how many of them it reads at most
 */
record NameEncoder(Origin origin, Names common, Names telling, int length) {
  private static final int MIN_ROWS = 2;

  /** The origin that most training rows have, if it occurs with every label. */
  static Optional<Origin> origin(TrainingSet set) {
    Map<Origin, List<Boolean>> labels = new EnumMap<>(Origin.class);
    for (Example row : set.training()) {
      for (Origin origin : Origin.values()) {
        if (!origin.read(row.sample()).orElse(List.of()).isEmpty()) {
          labels.computeIfAbsent(origin, key -> new ArrayList<>()).add(row.malware());
        }
      }
    }
    Set<Boolean> all = set.training().stream().map(Example::malware).collect(Collectors.toSet());
    return labels.entrySet().stream()
        .filter(origin -> origin.getValue().containsAll(all))
        .max(Comparator.comparingInt(origin -> origin.getValue().size()))
        .map(Map.Entry::getKey);
  }

  /** Keeps the names whose presence depends most on the class, by chi-square. */
  static NameEncoder fit(TrainingSet set, Classes classes, int vocabulary, int length) {
    Origin origin = origin(set).orElseThrow();
    Map<String, int[]> counts = new TreeMap<>();
    int[] totals = new int[classes.size()];
    for (Example row : set.training()) {
      Optional<List<String>> names = origin.read(row.sample());
      OptionalInt target = classes.of(row);
      if (names.isPresent() && target.isPresent()) {
        totals[target.getAsInt()]++;
        names
            .get()
            .forEach(
                name ->
                    counts
                        .computeIfAbsent(name, key -> new int[totals.length])[target.getAsInt()]++);
      }
    }
    counts.values().removeIf(byClass -> IntStream.of(byClass).sum() < MIN_ROWS);
    List<String> telling =
        counts.entrySet().stream()
            .sorted(Comparator.comparingDouble(name -> -chiSquare(name.getValue(), totals)))
            .limit(vocabulary)
            .map(Map.Entry::getKey)
            .toList();
    return new NameEncoder(
        origin, new Names(List.copyOf(counts.keySet())), new Names(telling), length);
  }

  private static double chiSquare(int[] having, int[] totals) {
    double share = (double) IntStream.of(having).sum() / IntStream.of(totals).sum();
    return IntStream.range(0, totals.length)
        .filter(i -> totals[i] > 0 && share < 1)
        .mapToDouble(
            i -> Math.pow(having[i] - share * totals[i], 2) / (totals[i] * share * (1 - share)))
        .sum();
  }

  /**
   * The ids of the first names that the network reads, unless there is none or the list is strange.
   */
  Optional<float[]> encode(Sample sample) {
    int[] ids =
        origin
            .read(sample)
            .filter(common::recognises)
            .map(names -> telling.positions(names).limit(length).toArray())
            .orElse(new int[0]);
    float[] values = new float[ids.length];
    for (int i = 0; i < ids.length; i++) {
      values[i] = ids[i];
    }
    return ids.length == 0 ? Optional.empty() : Optional.of(values);
  }

  /** Why a sample has no input. */
  String shortfall(Sample sample) {
    return origin.read(sample).isEmpty()
        ? "its model reads only " + origin.description()
        : "its model knows too few of these names";
  }

  static NameEncoder read(ModelReader in) {
    return new NameEncoder(
        Origin.valueOf(in.readText()), Names.read(in), Names.read(in), in.readInt());
  }

  void write(ModelWriter out) {
    out.writeText(origin.name());
    common.write(out);
    telling.write(out);
    out.writeInt(length);
  }
}
