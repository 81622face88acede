package amd.train;

import amd.api.scan.Detector;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The trainer of each role, with its settings. Fusion comes last. */
record Trainers(List<Choice> choices) {

  /**
   * One trainer.
   *
   * @param settings its defaults, with the user's values in their place
   */
  record Choice(ModelName name, Trainer trainer, Map<String, String> settings) {}

  /** Takes the trainers by name, and refuses a role or a setting that none of them has. */
  static Trainers of(
      Map<ModelName, Trainer> trainers, Set<String> roles, Map<String, String> given) {
    requireAmong(roles, trainers.keySet().stream().map(ModelName::role));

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
    choices.removeIf(choice -> !roles.isEmpty() && !roles.contains(choice.name().role()));
    choices.sort(
        Comparator.comparing((Choice choice) -> choice.name().role().equals(StageInfo.FUSION))
            .thenComparing(choice -> choice.name().role()));
    return new Trainers(choices);
  }

  static void requireAmong(Set<String> roles, Stream<String> existing) {
    List<String> known = existing.distinct().sorted().toList();
    for (String role : roles) {
      if (!known.contains(role)) {
        throw new IllegalArgumentException(
            "there is no role "
                + role
                + "; there are "
                + String.join(", ", known)
                + ", and --plugins adds more");
      }
    }
  }

  /** The plugins' facets that they learn from. */
  Set<Class<?>> facets() {
    return choices.stream()
        .flatMap(choice -> choice.trainer().facets().stream())
        .collect(Collectors.toSet());
  }

  /** A detector with no stage in any other role, unless there are none. */
  static Detector only(Set<String> roles, Detector detector) {
    Detector rest = detector;
    for (StageInfo stage : roles.isEmpty() ? List.<StageInfo>of() : detector.stages()) {
      rest = roles.contains(stage.role()) || !stage.serving() ? rest : rest.without(stage.role());
    }
    return rest;
  }
}
