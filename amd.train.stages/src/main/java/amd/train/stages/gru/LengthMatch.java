package amd.train.stages.gru;

import amd.api.sample.Sample;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.train.Example;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Cuts benign traces until they are no longer than those of malware, rank for rank. Malware often
 * crashes or quits in a sandbox, and a model must not learn that short means malicious. Malware is
 * never cut, since that could remove its payload.
 */
public final class LengthMatch {
  /** Ranks are drawn with this much noise on the logarithm of the length, so each epoch differs. */
  private static final double RANK_NOISE = 0.2;

  private LengthMatch() {}

  /** The same rows in the same order, with the benign ones cut. */
  public static List<Recorded> cut(List<Recorded> rows, Random random) {
    int[] lengths =
        lengths(
            rows.stream().map(Recorded::example).toList(),
            rows.stream().mapToInt(Recorded::steps).toArray(),
            random);
    return IntStream.range(0, rows.size()).mapToObj(i -> rows.get(i).cut(lengths[i])).toList();
  }

  /** The same for examples. One that is cut keeps its other facets. */
  static List<Example> cutExamples(List<Example> examples, Random random) {
    List<List<Step>> traces = examples.stream().map(Traces::steps).toList();
    int[] lengths = lengths(examples, traces.stream().mapToInt(List::size).toArray(), random);
    return IntStream.range(0, examples.size())
        .mapToObj(
            i -> {
              Example example = examples.get(i);
              Trace cut = traces.get(i).subList(0, lengths[i])::forEach;
              return lengths[i] == traces.get(i).size()
                  ? example
                  : new Example(
                      new Retraced(example.sample(), cut), example.malware(), example.weight());
            })
        .toList();
  }

  private static int[] lengths(List<Example> examples, int[] steps, Random random) {
    int[] malware =
        IntStream.range(0, steps.length)
            .filter(i -> examples.get(i).malware() && steps[i] > 0)
            .map(i -> steps[i])
            .sorted()
            .toArray();
    double[] noisy =
        Arrays.stream(steps)
            .mapToDouble(length -> length * Math.exp(RANK_NOISE * random.nextGaussian()))
            .toArray();
    List<Integer> benign =
        IntStream.range(0, steps.length)
            .filter(i -> !examples.get(i).malware() && steps[i] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> noisy[i]))
            .toList();
    int[] lengths = steps.clone();
    for (int rank = 0; rank < benign.size() && malware.length > 0; rank++) {
      int row = benign.get(rank);
      lengths[row] =
          Math.min(steps[row], malware[(int) ((rank + 0.5) * malware.length / benign.size())]);
    }
    return lengths;
  }

  /** A sample with another trace. */
  private record Retraced(Sample sample, Trace trace) implements Sample {
    @Override
    public String name() {
      return sample.name();
    }

    @Override
    public Optional<Path> file() {
      return sample.file();
    }

    @Override
    public <F> Optional<F> facet(Class<F> type) {
      return type == Trace.class ? Optional.of(type.cast(trace)) : sample.facet(type);
    }
  }
}
