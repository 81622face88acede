package amd.addon.traffic;

import amd.api.sample.Columns;
import amd.api.sample.Sample;
import amd.api.train.TrainingSet;
import amd.model.classify.Names;
import amd.model.classify.Scaling;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.List;
import java.util.Optional;

/**
 * Turns a sample into a scaled row.
 *
 * @param bert the id of the one whose vectors it reads; empty, if it reads a table's columns
 */
record TrafficEncoder(String bert, Names columns, Scaling scaling) {
  static Optional<String> bertOf(TrainingSet set) {
    return set.training().stream()
        .flatMap(row -> row.sample().facet(Flows.class).stream())
        .map(Flows::bert)
        .findFirst();
  }

  /** Totals in a table have long tails, and are compressed. */
  static TrafficEncoder fit(TrainingSet set) {
    String bert = bertOf(set).orElse("");
    Names columns = bert.isEmpty() ? Names.ofColumns(set) : new Names(List.of());
    List<float[]> rows =
        set.training().stream()
            .flatMap(row -> plain(bert, columns, row.sample()).stream())
            .toList();
    if (rows.isEmpty()) {
      throw new IllegalArgumentException("the sources have too few columns in common");
    }
    return new TrafficEncoder(bert, columns, Scaling.fit(rows, bert.isEmpty()));
  }

  private static Optional<float[]> plain(String bert, Names columns, Sample sample) {
    return bert.isEmpty()
        ? sample.facet(Columns.class).map(Columns::values).flatMap(columns::row)
        : sample.facet(Flows.class).filter(flows -> flows.bert().equals(bert)).map(Flows::row);
  }

  Optional<float[]> encode(Sample sample) {
    return plain(bert, columns, sample).map(scaling::apply);
  }

  boolean readsCaptures() {
    return !bert.isEmpty();
  }

  static TrafficEncoder read(ModelReader in) {
    return new TrafficEncoder(in.readText(), Names.read(in), Scaling.read(in));
  }

  void write(ModelWriter out) {
    out.writeText(bert);
    columns.write(out);
    scaling.write(out);
  }
}
