package amd.train.stages.gru;

import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.train.Example;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The traces of examples, of which some have none. */
final class Traces {
  private Traces() {}

  static boolean has(Example example) {
    return example.sample().facet(Trace.class).isPresent();
  }

  static void forEachStep(Example example, Consumer<Step> steps) {
    example.sample().facet(Trace.class).ifPresent(trace -> trace.forEachStep(steps));
  }

  static List<Step> steps(Example example) {
    List<Step> steps = new ArrayList<>();
    forEachStep(example, steps::add);
    return steps;
  }
}
