package amd.model.trace;

import amd.api.sample.Sample;
import amd.api.sample.Trace;
import amd.api.stage.Detail;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects a network's state over a trace, in bounded size. When it is full, each two columns
 * become one.
 */
public final class HiddenStates {
  /** Enough for a heat map as wide as a page. */
  private static final int MAX_COLUMNS = 96;

  private final List<float[]> sums = new ArrayList<>();
  private long stepsPerColumn = 1;
  private long steps;

  private HiddenStates() {}

  /** Reads a sample's trace once more. It gives nothing for a sample without steps. */
  public static List<Detail> of(SequenceNetwork network, Sample sample) {
    HiddenStates states = new HiddenStates();
    Reading reading = new Reading(network);
    sample
        .facet(Trace.class)
        .ifPresent(trace -> trace.forEachStep(step -> states.add(reading.next(step).state())));
    return states.steps == 0 ? List.of() : List.of(states.means());
  }

  private void add(float[] state) {
    if (steps == MAX_COLUMNS * stepsPerColumn) {
      for (int i = 0; i < MAX_COLUMNS / 2; i++) {
        addTo(sums.get(i), sums.remove(i + 1));
      }
      stepsPerColumn *= 2;
    }
    if (steps % stepsPerColumn == 0) {
      sums.add(new float[state.length]);
    }
    addTo(sums.get(sums.size() - 1), state);
    steps++;
  }

  private static void addTo(float[] sum, float[] more) {
    for (int unit = 0; unit < sum.length; unit++) {
      sum[unit] += more[unit];
    }
  }

  private Detail.States means() {
    for (int column = 0; column < sums.size(); column++) {
      float[] sum = sums.get(column);
      float count = (float) Math.min(stepsPerColumn, steps - column * stepsPerColumn);
      for (int unit = 0; unit < sum.length; unit++) {
        sum[unit] /= count;
      }
    }
    return new Detail.States(stepsPerColumn, sums);
  }
}
