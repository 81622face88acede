package amd.addon.traffic;

import amd.addon.traffic.vote.Vote;
import amd.model.classify.Classes;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.Optional;

/**
 * A trained detector.
 *
 * @param graph the CNN; without one, the vote reads the row itself
 * @param vote without one, the CNN's own softmax decides
 */
record TrafficModel(
    TrafficEncoder encoder, Classes classes, Optional<byte[]> graph, Optional<Vote> vote) {
  /** The role, and the kind of model. */
  static final String NAME = "traffic";

  static final ModelFormat<TrafficModel> FORMAT =
      new ModelFormat<>(NAME, 1, TrafficModel::read, TrafficModel::write);

  private static TrafficModel read(ModelReader in) {
    return new TrafficModel(
        TrafficEncoder.read(in),
        Classes.read(in),
        in.readList(in::readBytes).stream().findFirst(),
        in.readList(() -> Vote.read(in)).stream().findFirst());
  }

  private void write(ModelWriter out) {
    encoder.write(out);
    classes.write(out);
    out.writeList(graph.stream().toList(), out::writeBytes);
    out.writeList(vote.stream().toList(), members -> members.write(out));
  }
}
