package amd.explain;

import amd.api.internal.Explainer;
import amd.api.sample.Sample;
import amd.api.sample.Trace;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Fusion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The stages of a scan and its fusion, which judge altered samples. */
final class Panel {
  private final List<Explainer.Witness> witnesses;
  private final Fusion fusion;

  /** The facets that each stage asks of the unaltered sample. */
  private final List<Set<Class<?>>> reads = new ArrayList<>();

  Panel(Sample sample, List<Explainer.Witness> witnesses, Fusion fusion) {
    this.witnesses = witnesses;
    this.fusion = fusion;
    for (Explainer.Witness witness : witnesses) {
      View view = new View(sample, Map.of());
      witness.stage().assess(view);
      reads.add(view.asked());
    }
  }

  /** The facets that any stage reads. */
  Set<Class<?>> facets() {
    return reads.stream().flatMap(Set::stream).collect(Collectors.toSet());
  }

  boolean readsTrace(int witness) {
    return reads.get(witness).contains(Trace.class);
  }

  /** The fused score, and then each stage's. Where there is none, it is 0. */
  double[] scores(Sample altered) {
    double[] scores = new double[1 + witnesses.size()];
    List<Contribution> heard = new ArrayList<>();
    for (int i = 0; i < witnesses.size(); i++) {
      Contribution original = witnesses.get(i).contribution();
      // A trace is kept whole or not at all, and is slow to read.
      boolean unchanged =
          reads.get(i).equals(Set.of(Trace.class)) && altered.facet(Trace.class).isPresent();
      Assessment assessment =
          unchanged ? original.scored() : witnesses.get(i).stage().assess(altered);
      if (assessment instanceof Assessment.Scored scored) {
        scores[1 + i] = scored.score();
        heard.add(new Contribution(original.role(), original.model(), scored));
      }
    }
    scores[0] = heard.isEmpty() ? 0 : fusion.fuse(heard).score();
    return scores;
  }
}
