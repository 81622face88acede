package amd.model.trace;

import amd.api.sample.Channel;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.List;
import java.util.Set;

/**
 * What the training recordings were like.
 *
 * @param kinds each combination of recordings that occurred often enough to learn from
 * @param minEvents a trace with fewer known events says nothing
 * @param quietEvents a trace with fewer is quiet
 * @param rarities of each token, and last of an unknown one: minus the logarithm of the share of
 *     benign steps that have it
 */
public record Experience(
    List<Set<Channel>> kinds, int minEvents, int quietEvents, float[] rarities) {
  /** Reads what {@link #write} wrote. */
  public static Experience read(ModelReader in) {
    return new Experience(
        in.readList(() -> Set.copyOf(in.readList(() -> Channel.valueOf(in.readText())))),
        in.readInt(),
        in.readInt(),
        in.readFloats());
  }

  /** Writes it into a model file. */
  public void write(ModelWriter out) {
    out.writeList(
        kinds,
        kind ->
            out.writeList(
                kind.stream().sorted().toList(), channel -> out.writeText(channel.name())));
    out.writeInt(minEvents);
    out.writeInt(quietEvents);
    out.writeFloats(rarities);
  }
}
