package amd.train.stages.gru;

import amd.api.train.Example;
import amd.model.trace.Familiarity;
import amd.model.trace.Sparse;
import amd.model.trace.StepEncoder;
import amd.stage.gru.model.GruNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An example with its trace, as the network reads it.
 *
 * @param windows each with an input for every step
 */
public record Recorded(Example example, List<List<Sparse>> windows) {
  /** Encodes an example, unless the network would abstain on it. */
  public static Optional<Recorded> of(Example example, GruNetwork network) {
    StepEncoder encoder = new StepEncoder(network.ngrams());
    Familiarity familiarity = new Familiarity(network.ngrams(), network.experience());
    List<List<Sparse>> windows = new ArrayList<>();
    Traces.forEachStep(
        example,
        step -> {
          if (windows.isEmpty()
              || windows.get(windows.size() - 1).size() == network.windowSteps()) {
            windows.add(new ArrayList<>());
            encoder.restart();
          }
          windows.get(windows.size() - 1).add(encoder.encode(step, familiarity::observe));
        });
    return familiarity.suffices() ? Optional.of(new Recorded(example, windows)) : Optional.empty();
  }

  int steps() {
    return windows.stream().mapToInt(List::size).sum();
  }

  /** The same with only its first steps. */
  Recorded cut(int steps) {
    List<List<Sparse>> kept = new ArrayList<>();
    int left = steps;
    for (int i = 0; i < windows.size() && left > 0; i++) {
      kept.add(windows.get(i).subList(0, Math.min(left, windows.get(i).size())));
      left -= windows.get(i).size();
    }
    return new Recorded(example, kept);
  }
}
