package amd.model.classify;

import amd.api.sample.Sample;
import amd.api.stage.Assessment;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;

/**
 * The stage of a plugin that ships no model. It says how to train one, and any model outranks it.
 */
public abstract class Untrained implements Stage {
  private final Assessment advice;

  /** Takes what {@code benign/} and {@code malware/} should hold, in a few words. */
  protected Untrained(String role, String data) {
    advice =
        new Assessment.Abstained(
            "it has no model. Put "
                + data
                + " in DATA/benign and DATA/malware, run amd train --plugins PLUGINS --roles "
                + role
                + " --data DATA --out MODELS, and scan with --models MODELS");
  }

  @Override
  public final Assessment assess(Sample sample) {
    return advice;
  }

  @Override
  public final ModelInfo model() {
    return ModelInfo.NONE;
  }
}
