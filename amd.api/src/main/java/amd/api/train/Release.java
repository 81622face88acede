package amd.api.train;

import java.util.List;

/**
 * What turns a draft into a model that can serve.
 *
 * @param clearBelow a screen clears an app whose calibrated score is lower; 0 in other roles
 * @param provenance lines that say what the model was trained on, and how
 */
public record Release(Calibration calibration, double clearBelow, List<String> provenance) {
  public Release {
    provenance = List.copyOf(provenance);
  }
}
