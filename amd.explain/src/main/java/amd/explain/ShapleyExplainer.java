package amd.explain;

import amd.api.internal.CallSites;
import amd.api.internal.Explainer;
import amd.api.sample.Sample;
import amd.api.scan.Explanation;
import amd.api.scan.Explanation.Attribution;
import amd.api.stage.Contribution;
import amd.api.stage.Fusion;
import amd.api.stage.Stage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Explains a scan by its features, by its stages and by the parts of its trace. */
@Component
public final class ShapleyExplainer implements Explainer {
  /**
   * How many altered samples are scored to find the features that matter, and then to weigh them.
   */
  private static final int SEARCH_BUDGET = 320;

  private static final int WEIGHING_BUDGET = 512;

  /** With a slow stage, an explanation gets coarser and not later. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final String API = "api:";

  @Override
  public Explanation explain(Sample sample, List<Witness> witnesses, Fusion fusion) {
    long start = System.nanoTime();
    BooleanSupplier inTime = () -> System.nanoTime() - start < PATIENCE.toNanos();
    Panel panel = new Panel(sample, witnesses, fusion);
    Parts parts = new Parts(sample, panel.facets());
    Game game = kept -> panel.scores(parts.keeping(kept));
    Players players = Players.search(parts.names(), game, SEARCH_BUDGET, inTime);
    List<Attribution> byFeatures = Shapley.attribute(players, game, WEIGHING_BUDGET, inTime);

    Map<String, Explanation.OfStage> stages = new HashMap<>();
    for (int i = 0; i < witnesses.size(); i++) {
      Stage stage = witnesses.get(i).stage();
      Optional<TraceParts> trace =
          panel.readsTrace(i) ? TraceParts.of(sample, stage, inTime) : Optional.empty();
      stages.put(
          witnesses.get(i).contribution().role(),
          new Explanation.OfStage(
              byFeatures.get(i + 1),
              trace.map(TraceParts::byCalls),
              trace.map(TraceParts::bySteps),
              stage.explain(sample)));
    }
    return new Explanation(
        byFeatures.get(0), byRoles(witnesses, fusion), stages, callers(sample, byFeatures));
  }

  private static Attribution byRoles(List<Witness> witnesses, Fusion fusion) {
    List<Contribution> all = witnesses.stream().map(Witness::contribution).toList();
    double prior =
        all.stream()
            .flatMapToDouble(each -> each.model().malwareShare().stream())
            .findFirst()
            .orElse(0);
    Game game =
        kept ->
            new double[] {
              kept.isEmpty()
                  ? prior
                  : fusion.fuse(kept.stream().mapToObj(all::get).toList()).score()
            };
    return Shapley.attribute(
            Players.each(all.stream().map(Contribution::role).toList()),
            game,
            WEIGHING_BUDGET,
            () -> true)
        .get(0);
  }

  private static Map<String, List<String>> callers(Sample sample, List<Attribution> evidence) {
    Set<String> flagged =
        evidence.stream()
            .flatMap(each -> each.weights().stream())
            .filter(weight -> weight.weight() > 0 && weight.name().startsWith(API))
            .map(weight -> weight.name().substring(API.length()))
            .collect(Collectors.toSet());
    Map<String, List<String>> callers = new HashMap<>();
    if (!flagged.isEmpty()) {
      sample
          .facet(CallSites.class)
          .ifPresent(
              sites ->
                  sites
                      .callers(flagged)
                      .forEach((call, methods) -> callers.put(API + call, methods)));
    }
    return callers;
  }
}
