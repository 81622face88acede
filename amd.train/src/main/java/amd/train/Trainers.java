package amd.train;

import amd.api.scan.StageInfo;
import amd.api.stage.ModelName;
import amd.api.train.Trainer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The trainer of each role, with its settings. Fusion comes last. */
record Trainers(List<Choice> choices) {

  /**
   * One trainer.
   *
   * @param settings its defaults, with the user's values in their place
   */
  record Choice(ModelName name, Trainer trainer, Map<String, String> settings) {}

  /** Takes the trainers by name, and refuses a setting that none of them has. */
  static Trainers of(Map<ModelName, Trainer> trainers, Map<String, String> given) {

    Set<String> known = new TreeSet<>();
    List<Choice> choices = new ArrayList<>();
    trainers.forEach(
        (name, trainer) -> {
          Map<String, String> settings = new TreeMap<>(trainer.settings());
          settings.keySet().forEach(key -> known.add(name.kind() + "." + key));
          settings.replaceAll(
              (key, byDefault) -> given.getOrDefault(name.kind() + "." + key, byDefault));
          choices.add(new Choice(name, trainer, settings));
        });
    for (String key : given.keySet()) {
      if (!known.contains(key)) {
        throw new IllegalArgumentException(
            "there is no setting " + key + "; there are " + String.join(", ", known));
      }
    }
    choices.sort(
        Comparator.comparing((Choice choice) -> choice.name().role().equals(StageInfo.FUSION))
            .thenComparing(choice -> choice.name().role()));
    return new Trainers(choices);
  }
}
