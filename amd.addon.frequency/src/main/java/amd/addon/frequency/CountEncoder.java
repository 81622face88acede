package amd.addon.frequency;

import amd.api.sample.Columns;
import amd.api.sample.Sample;
import amd.api.train.TrainingSet;
import amd.model.classify.Names;
import amd.model.classify.Scaling;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Turns a sample's counts into the network's input.
 *
 * @param tallies those that it reads; none, if it reads a table's plain columns
 * @param leastTotal a run with fewer events says nothing
 * @param steps if there are none, the counts are z-scored as they are
 */
record CountEncoder(
    Set<Tally> tallies, Names names, double leastTotal, Scaling scaling, Steps steps) {
  /** A name that fewer training rows have is left out. */
  private static final int MIN_ROWS = 3;

  /** The share of the rows with counts that must have a tally. */
  private static final double MIN_COVERAGE = 0.9;

  /** The share of training rows that are shorter than any run that is judged. */
  private static final double SHORTEST = 0.001;

  /** The tallies that nearly all recorded training rows have. */
  static Set<Tally> tallies(TrainingSet set) {
    List<Counts> rows =
        set.training().stream().flatMap(row -> row.sample().facet(Counts.class).stream()).toList();
    Set<Tally> tallies = EnumSet.allOf(Tally.class);
    tallies.removeIf(
        tally ->
            rows.stream().filter(row -> row.observed().contains(tally)).count()
                < Math.max(1, MIN_COVERAGE * rows.size()));
    return tallies;
  }

  static CountEncoder fit(TrainingSet set, int mostSteps) {
    Set<Tally> tallies = tallies(set);
    List<Map<String, Double>> rows =
        set.training().stream().flatMap(row -> read(tallies, row.sample()).stream()).toList();
    Map<String, Integer> occurrences = new TreeMap<>();
    rows.forEach(row -> row.keySet().forEach(name -> occurrences.merge(name, 1, Integer::sum)));
    occurrences.values().removeIf(count -> count < MIN_ROWS);
    Names names =
        tallies.isEmpty() ? Names.ofColumns(set) : new Names(List.copyOf(occurrences.keySet()));
    List<float[]> known = rows.stream().flatMap(row -> names.row(row).stream()).toList();
    if (known.isEmpty() || names.size() == 0) {
      throw new IllegalArgumentException("no count occurs in " + MIN_ROWS + " training rows");
    }
    double[] totals = rows.stream().mapToDouble(CountEncoder::total).sorted().toArray();
    return new CountEncoder(
        tallies,
        names,
        // Half of it, since a new run may well be a little shorter than any before.
        tallies.isEmpty() ? 0 : totals[(int) (SHORTEST * totals.length)] / 2,
        mostSteps == 0 ? Scaling.fit(known, false) : new Scaling(false, new float[0], new float[0]),
        mostSteps == 0 ? new Steps(List.of()) : Steps.fit(known, mostSteps));
  }

  private static Optional<Map<String, Double>> read(Set<Tally> tallies, Sample sample) {
    return tallies.isEmpty()
        ? sample.facet(Columns.class).map(Columns::values)
        : sample.facet(Counts.class).flatMap(counts -> counts.in(tallies));
  }

  private static double total(Map<String, Double> counts) {
    return counts.values().stream()
        .mapToDouble(Double::doubleValue)
        .filter(count -> count > 0)
        .sum();
  }

  Optional<float[]> encode(Sample sample) {
    return read(tallies, sample)
        .filter(counts -> total(counts) >= leastTotal)
        .flatMap(names::row)
        .map(row -> steps.edges().isEmpty() ? scaling.apply(row) : steps.apply(row));
  }

  /** Why a sample has no input. */
  String shortfall(Sample sample) {
    Optional<Map<String, Double>> counts = read(tallies, sample);
    if (counts.isPresent()) {
      return total(counts.get()) < leastTotal
          ? "the run is far shorter than any that its model was trained on"
          : "its model has never met most of what was counted";
    }
    return tallies.isEmpty()
        ? "its model reads a table's own columns, which no recording has"
        : tallies.stream()
            .map(Tally::description)
            .collect(Collectors.joining(" and ", "its model needs ", ""));
  }

  static CountEncoder read(ModelReader in) {
    Set<Tally> tallies = EnumSet.noneOf(Tally.class);
    tallies.addAll(in.readList(() -> Tally.valueOf(in.readText())));
    return new CountEncoder(
        tallies,
        Names.read(in),
        in.readDouble(),
        Scaling.read(in),
        new Steps(in.readList(in::readFloats)));
  }

  void write(ModelWriter out) {
    out.writeList(List.copyOf(tallies), tally -> out.writeText(tally.name()));
    names.write(out);
    out.writeDouble(leastTotal);
    scaling.write(out);
    out.writeList(steps.edges(), out::writeFloats);
  }
}
