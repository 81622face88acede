package amd.train;

import amd.api.train.Calibration;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.train.calibrate.Platt;
import java.util.List;

/**
 * A draft with its own calibration.
 *
 * @param raw its log-odds for each validation row, or NaN
 */
record Fitted(Trainers.Choice choice, Draft draft, double[] raw, Calibration calibration) {
  static Fitted of(Trainers.Choice choice, Draft draft, List<Example> validation) {
    double[] raw =
        draft.forCalibration(validation).stream()
            .mapToDouble(example -> draft.logOdds(example.sample()).orElse(Double.NaN))
            .toArray();
    return new Fitted(
        choice,
        draft,
        raw,
        // Without benign rows a model has no score to calibrate.
        validation.stream().allMatch(Example::malware)
            ? new Calibration(1, 0, 0.5)
            : Platt.fit(validation, raw));
  }

  boolean serves(String role) {
    return choice.name().role().equals(role);
  }
}
