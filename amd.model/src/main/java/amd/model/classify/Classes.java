package amd.model.classify;

import amd.api.stage.Detail;
import amd.api.train.Example;
import amd.model.dense.Logistic;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What a classifier tells apart: benign first, if it knows that, and then the families.
 *
 * @param families an empty name stands for all malware of no listed family
 */
public record Classes(boolean hasBenign, List<String> families) {
  /** A family with fewer training rows cannot be learnt. */
  private static final int MIN_ROWS = 10;

  private static final String OTHER = "";

  public Classes {
    families = List.copyOf(families);
    if (families.size() + (hasBenign ? 1 : 0) < 2) {
      throw new IllegalArgumentException(
          "it needs benign rows and malware, or two families with "
              + MIN_ROWS
              + " training rows each");
    }
  }

  /** Those of some training rows. Letter case does not tell families apart. */
  public static Classes fit(List<Example> training, boolean byFamily) {
    Map<String, Integer> sizes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    training.stream()
        .filter(Example::malware)
        .forEach(
            row ->
                sizes.merge(row.family().filter(name -> byFamily).orElse(OTHER), 1, Integer::sum));
    List<String> families = new ArrayList<>(sizes.keySet());
    if (families.removeIf(name -> name.equals(OTHER) || sizes.getOrDefault(name, 0) < MIN_ROWS)) {
      families.add(OTHER);
    }
    return new Classes(!training.stream().allMatch(Example::malware), families);
  }

  /** Reads what {@link #write} wrote. */
  public static Classes read(ModelReader in) {
    return new Classes(in.readInt() != 0, in.readList(in::readText));
  }

  /** Writes them into a model file. */
  public void write(ModelWriter out) {
    out.writeInt(first());
    out.writeList(families, out::writeText);
  }

  /** How many there are. */
  public int size() {
    return first() + families.size();
  }

  private int first() {
    return hasBenign ? 1 : 0;
  }

  /** The position of an example's class, if it is one of these. */
  public OptionalInt of(Example example) {
    if (!example.malware()) {
      return hasBenign ? OptionalInt.of(0) : OptionalInt.empty();
    }
    return IntStream.range(0, families.size())
        .filter(
            i ->
                families.get(i).equalsIgnoreCase(example.family().orElse(OTHER))
                    || families.get(i).equals(OTHER))
        .map(i -> first() + i)
        .findFirst();
  }

  OptionalDouble logOdds(float[] probabilities) {
    return hasBenign
        ? OptionalDouble.of(-Logistic.logOdds(probabilities[0]))
        : OptionalDouble.empty();
  }

  /** The likeliest, unless that is none of the listed ones. */
  Optional<Detail.Family> family(float[] probabilities) {
    int best = first();
    double malware = Float.MIN_VALUE;
    for (int i = first(); i < probabilities.length; i++) {
      best = probabilities[i] > probabilities[best] ? i : best;
      malware += probabilities[i];
    }
    Detail.Family family =
        new Detail.Family(families.get(best - first()), probabilities[best] / malware);
    return Optional.of(family).filter(found -> !found.name().equals(OTHER));
  }
}
