package amd.model.classify;

import amd.api.train.TrainingSet;
import amd.model.feature.FeatureGroup;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import amd.model.trace.Familiarity;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The names that a model knows, each with its position. */
public final class Names {

  private final List<String> names;
  private final Map<String, Integer> positions = new HashMap<>();

  public Names(List<String> names) {
    this.names = List.copyOf(names);
    names.forEach(name -> positions.put(name, positions.size()));
  }

  /** The plain columns of a table that may be learnt from, sorted. */
  public static Names ofColumns(TrainingSet set) {
    return new Names(
        set.features().stream()
            .filter(feature -> FeatureGroup.of(feature).equals(Optional.of(FeatureGroup.COLUMN)))
            .map(FeatureGroup.COLUMN::unqualify)
            .sorted()
            .toList());
  }

  /** Reads what {@link #write} wrote. */
  public static Names read(ModelReader in) {
    return new Names(in.readList(in::readText));
  }

  /** Writes them into a model file. */
  public void write(ModelWriter out) {
    out.writeList(names, out::writeText);
  }

  /** How many there are. */
  public int size() {
    return names.size();
  }

  /** The positions of those of some names that are known, in their order. */
  public IntStream positions(Collection<String> some) {
    return some.stream().mapToInt(name -> positions.getOrDefault(name, -1)).filter(at -> at >= 0);
  }

  /** Whether enough of some names are known. */
  public boolean recognises(Collection<String> some) {
    return Familiarity.isEnough(positions(some).count(), some.size());
  }

  /** The value of each name, or 0. It is empty if the values are mostly of other names. */
  public Optional<float[]> row(Map<String, Double> values) {
    float[] row = new float[names.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = values.getOrDefault(names.get(i), 0.0).floatValue();
    }
    return Optional.of(row).filter(whole -> recognises(values.keySet()));
  }
}
