package amd.runtime.scan;

import static java.util.Objects.requireNonNull;

import amd.api.internal.Explainer;
import amd.api.sample.Sample;
import amd.api.scan.Explanation;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import amd.api.stage.Fusion;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * Hands a scan's stages to the explainer, guarded so that no altered sample can change the verdict.
 */
final class Witnesses {
  private Witnesses() {}

  /** It is empty if fusion or the explainer fails. */
  static Optional<Explanation> explain(
      Pipeline pipeline, Sample sample, List<Contribution> contributions, Attempt attempt) {
    List<Explainer.Witness> witnesses =
        contributions.stream()
            .map(
                each ->
                    new Explainer.Witness(
                        new Guarded(pipeline.serving(each.role()).orElseThrow(), attempt), each))
            .toList();
    Provided<Fusion> fusion = pipeline.fusion().orElseThrow();
    Fusion timed =
        some -> {
          attempt.enter(fusion);
          return fusion.service().fuse(some);
        };
    try {
      return pipeline.explainer().map(explainer -> explainer.explain(sample, witnesses, timed));
    } catch (CancellationException abandoned) {
      throw abandoned;
    } catch (RuntimeException | Error failure) {
      return Optional.empty();
    }
  }

  /** Each call is a turn of its own, within the time limit. A failure counts as abstaining. */
  private record Guarded(Provided<Stage> stage, Attempt attempt) implements Stage {
    @Override
    public Assessment assess(Sample sample) {
      return call(
          () -> requireNonNull(stage.service().assess(sample)),
          new Assessment.Abstained("it failed"));
    }

    @Override
    public List<Detail> explain(Sample sample) {
      return call(() -> List.copyOf(stage.service().explain(sample)), List.of());
    }

    @Override
    public ModelInfo model() {
      return stage.model();
    }

    private <T> T call(Supplier<T> call, T onFailure) {
      attempt.enter(stage);
      try {
        return call.get();
      } catch (Throwable failure) {
        return onFailure;
      }
    }
  }
}
