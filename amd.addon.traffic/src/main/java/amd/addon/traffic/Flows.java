package amd.addon.traffic;

import amd.api.sample.Divisible;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sample's captures show.
 *
 * @param bert the id of the one that made the vectors
 * @param vectors one for each text
 * @param width of a vector
 * @param texture NaN where it was taken out
 */
public record Flows(
    String bert, List<String> texts, List<float[]> vectors, int width, float[] texture)
    implements Divisible<Flows> {
  /** The mean of the vectors, and then the texture. */
  float[] row() {
    float[] row = new float[width + texture.length];
    for (int i = 0; i < width; i++) {
      for (float[] vector : vectors) {
        row[i] += vector[i];
      }
      row[i] /= vectors.size();
    }
    System.arraycopy(texture, 0, row, width, texture.length);
    return row;
  }

  @Override
  public List<String> parts() {
    return Stream.concat(
            texts.stream().map(text -> "flow:" + text),
            Stream.of("region:the first bytes of its connections"))
        .toList();
  }

  @Override
  public Flows keeping(BitSet kept) {
    float[] rest = texture.clone();
    if (!kept.get(texts.size())) {
      Arrays.fill(rest, Float.NaN);
    }
    BitSet flows = kept.get(0, texts.size());
    return new Flows(
        bert,
        flows.stream().mapToObj(texts::get).toList(),
        flows.stream().mapToObj(vectors::get).toList(),
        width,
        rest);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Flows flows
        && texts.equals(flows.texts)
        && Arrays.equals(texture, flows.texture);
  }

  @Override
  public int hashCode() {
    return 31 * texts.hashCode() + Arrays.hashCode(texture);
  }
}
