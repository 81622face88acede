package amd.model.trace;

import amd.api.sample.Sample;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pass of a network over a trace, in constant memory. It belongs to one thread. */
public final class Reading {
  private final SequenceNetwork network;
  private final StepEncoder encoder;
  private final Familiarity familiarity;
  private SequenceNetwork.Window window;
  private int stepsInWindow;
  private @Nullable Glance latest;
  private @Nullable Glance worstWindow;

  /**
   * The network's view after one step.
   *
   * @param logOdds of malware, by the window so far; not calibrated
   * @param attention the step's weight against the others in its window
   * @param distance of the step from benign behaviour
   * @param endsWindow whether the next step starts afresh
   */
  public record Glance(
      double logOdds,
      float[] embedding,
      double attention,
      float[] state,
      double distance,
      boolean endsWindow) {}

  public Reading(SequenceNetwork network) {
    this.network = network;
    encoder = new StepEncoder(network.ngrams());
    familiarity = new Familiarity(network.ngrams(), network.experience());
    window = network.newWindow();
  }

  /** The conclusion on a whole sample, unless it has no trace that the network can judge. */
  public static Optional<Glance> of(SequenceNetwork network, Sample sample) {
    Reading reading = new Reading(network);
    sample.facet(Trace.class).ifPresent(trace -> trace.forEachStep(reading::next));
    return reading.conclusion();
  }

  /** Reads the next step. */
  public Glance next(Step step) {
    SequenceNetwork.Output output = window.add(encoder.encode(step, familiarity::observe));
    stepsInWindow = (stepsInWindow + 1) % network.windowSteps();
    Glance glance =
        new Glance(
            output.logOdds(),
            output.embedding(),
            output.attention(),
            output.state(),
            familiarity.endStep(),
            stepsInWindow == 0);
    latest = glance;
    if (glance.endsWindow()) {
      worstWindow = worse(worstWindow, glance);
      window = network.newWindow();
      encoder.restart();
    }
    return glance;
  }

  /** How much of the trace so far the network has met before. */
  public Familiarity familiarity() {
    return familiarity;
  }

  /** The end of the most suspicious window, unless the network cannot judge the trace. */
  public Optional<Glance> conclusion() {
    return latest != null && familiarity.suffices()
        ? Optional.of(worse(worstWindow, latest))
        : Optional.empty();
  }

  private static Glance worse(@Nullable Glance earlier, Glance later) {
    return earlier != null && earlier.logOdds() >= later.logOdds() ? earlier : later;
  }
}
