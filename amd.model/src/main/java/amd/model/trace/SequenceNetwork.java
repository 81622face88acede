package amd.model.trace;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A network that reads a trace in windows, each from a fresh start. The most suspicious window
 * decides, so a long, harmless prelude cannot drown a payload. It is thread-safe.
 */
@ConsumerType
public interface SequenceNetwork {
  /** The runs of events that it reads. */
  Ngrams ngrams();

  /** What it was trained on. */
  Experience experience();

  /** The length of a window. */
  int windowSteps();

  /** Starts a window. */
  Window newWindow();

  /** The network's state within one window. It belongs to one thread. */
  interface Window {
    /** Takes a step, and gives the view of the window so far. */
    Output add(Sparse step);
  }

  /**
   * The view after a step.
   *
   * @param logOdds of malware, not calibrated
   * @param attention the step's weight against the others in its window
   * @param state the hidden state, which the network does not change afterwards
   */
  record Output(double logOdds, float[] embedding, double attention, float[] state) {}
}
