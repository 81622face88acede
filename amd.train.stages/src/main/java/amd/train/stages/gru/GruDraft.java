package amd.train.stages.gru;

import amd.api.sample.Sample;
import amd.api.sample.Step;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.Release;
import amd.model.trace.Baseline;
import amd.model.trace.Reading;
import amd.stage.gru.model.GruModel;
import amd.stage.gru.model.GruNetwork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.DoubleStream;

/**
 * A recurrent network that is not yet calibrated.
 *
 * @param dropout what it was trained with, for whoever trains it further
 */
public record GruDraft(GruModel model, GruBranch.Dropout dropout) implements Draft {
  /** The share of new benign traces that we expect to pass the alarm's threshold. */
  private static final double FALSE_ALARMS = 0.01;

  private static final int QUANTILES = 199;

  /** Measures a network on the benign validation rows, whole. */
  public static GruDraft of(
      GruNetwork network, GruBranch.Dropout dropout, List<Example> validation) {
    DoubleStream.Builder peakLogOdds = DoubleStream.builder();
    DoubleStream.Builder stepDistances = DoubleStream.builder();
    DoubleStream.Builder peakDistances = DoubleStream.builder();
    for (Example example : validation.stream().filter(row -> !row.malware()).toList()) {
      Reading reading = new Reading(network);
      DoubleSummaryStatistics logOdds = new DoubleSummaryStatistics();
      DoubleSummaryStatistics distances = new DoubleSummaryStatistics();
      for (Step step : Traces.steps(example)) {
        Reading.Glance glance = reading.next(step);
        if (reading.familiarity().suffices()) {
          logOdds.accept(glance.logOdds());
          distances.accept(glance.distance());
          stepDistances.add(glance.distance());
        }
      }
      if (logOdds.getCount() > 0) {
        peakLogOdds.add(logOdds.getMax());
        peakDistances.add(distances.getMax());
      }
    }
    // A new trace exceeds the k-th highest of n with a probability of k / (n + 1).
    double[] peaks = peakLogOdds.build().sorted().toArray();
    double alarm = peaks[peaks.length - Math.max(1, (int) (FALSE_ALARMS * (peaks.length + 1)))];
    return new GruDraft(
        new GruModel(
            network, new Baseline(alarm, quantiles(stepDistances), quantiles(peakDistances))),
        dropout);
  }

  private static float[] quantiles(DoubleStream.Builder values) {
    double[] sorted = values.build().sorted().toArray();
    float[] quantiles = new float[QUANTILES];
    for (int i = 0; i < QUANTILES; i++) {
      quantiles[i] = (float) sorted[(int) ((i + 1.0) / (QUANTILES + 1) * sorted.length)];
    }
    return quantiles;
  }

  @Override
  public OptionalDouble logOdds(Sample sample) {
    return Reading.of(model.network(), sample).stream()
        .mapToDouble(Reading.Glance::logOdds)
        .findFirst();
  }

  /** Or calibration could blow up a slight leaning on length into a verdict. */
  @Override
  public List<Example> forCalibration(List<Example> validation) {
    return LengthMatch.cutExamples(validation, new Random(0));
  }

  @Override
  public void write(Path file, Release release) throws IOException {
    GruModel.FORMAT.write(file, model, release);
  }
}
