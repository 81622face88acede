package amd.addon.traffic.vote;

import amd.model.classify.Scaling;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.tribuo.Model;
import org.tribuo.classification.Label;
import org.tribuo.impl.ArrayExample;
import org.tribuo.protos.core.ModelProto;

/** A soft vote: the weighted mean of the probabilities that its members give. It is thread-safe. */
public final class Vote {
  private final Scaling scaling;
  private final GaussianBayes bayes;
  private final List<byte[]> stored;
  private final List<Model<?>> others;
  private final float[] weights;
  private final String[] names;

  /** Takes Tribuo's members as protocol buffers, and a weight for naive Bayes and then for each. */
  Vote(Scaling scaling, GaussianBayes bayes, List<byte[]> stored, float[] weights) {
    this(scaling, bayes, stored, stored.stream().<Model<?>>map(Vote::parse).toList(), weights);
  }

  private Vote(
      Scaling scaling,
      GaussianBayes bayes,
      List<byte[]> stored,
      List<Model<?>> others,
      float[] weights) {
    this.others = others;
    this.scaling = scaling;
    this.bayes = bayes;
    this.stored = stored;
    this.weights = weights;
    names = featureNames(scaling.means().length);
  }

  private static Model<?> parse(byte[] member) {
    try {
      return Model.deserialize(ModelProto.parseFrom(member));
    } catch (IOException e) {
      throw new IllegalArgumentException("a member of the vote is damaged", e);
    }
  }

  /** In sorted order, which is how Tribuo keeps them. */
  static String[] featureNames(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> String.format(Locale.ROOT, "%05d", i))
        .toArray(String[]::new);
  }

  static ArrayExample<Label> example(String[] names, float[] row, int target) {
    return new ArrayExample<>(
        new Label(Integer.toString(target)),
        names,
        IntStream.range(0, row.length).mapToDouble(i -> row[i]).toArray());
  }

  /** The probability of each class. */
  public float[] predict(float[] row) {
    return mean(opinions(row), weights);
  }

  static float[] mean(List<float[]> opinions, float[] weights) {
    float[] mean = new float[opinions.get(0).length];
    for (int member = 0; member < weights.length; member++) {
      for (int target = 0; target < mean.length; target++) {
        mean[target] += weights[member] * opinions.get(member)[target];
      }
    }
    return mean;
  }

  /** Each member's probabilities. */
  List<float[]> opinions(float[] row) {
    float[] scaled = scaling.apply(row);
    List<float[]> opinions = new ArrayList<>(List.of(bayes.predict(scaled)));
    ArrayExample<Label> example = example(names, scaled, 0);
    for (Model<?> member : others) {
      float[] probabilities = new float[bayes.logPriors().length];
      member
          .castModel(Label.class)
          .predict(example)
          .getOutputScores()
          .forEach(
              (target, label) ->
                  probabilities[Integer.parseInt(target)] = (float) label.getScore());
      opinions.add(probabilities);
    }
    return opinions;
  }

  Vote weighted(float[] other) {
    return new Vote(scaling, bayes, stored, others, other);
  }

  /** Reads what {@link #write} wrote. */
  public static Vote read(ModelReader in) {
    return new Vote(
        Scaling.read(in),
        new GaussianBayes(in.readList(() -> Scaling.read(in)), in.readFloats()),
        in.readList(in::readBytes),
        in.readFloats());
  }

  /** Writes it into a model file. */
  public void write(ModelWriter out) {
    scaling.write(out);
    out.writeList(bayes.classes(), own -> own.write(out));
    out.writeFloats(bayes.logPriors());
    out.writeList(stored, out::writeBytes);
    out.writeFloats(weights);
  }
}
