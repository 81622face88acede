package amd.stage.fusion;

import amd.api.stage.Contribution;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.FusionLoader;
import amd.api.stage.ModelInfo;
import amd.api.stage.ModelLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import org.osgi.service.component.annotations.Component;

/**
 * Malicious if either says so: the score is the highest of the static score and of every other
 * role's. A models folder chooses it with an empty file, {@code fusion.either.model}.
 */
@Component(service = FusionLoader.class, property = ModelLoader.KIND + "=" + EitherFusion.KIND)
public final class EitherFusion implements FusionLoader, Fusion {
  static final String KIND = "either";

  @Override
  public Fusion load(Path model) throws IOException {
    if (Files.size(model) > 0) {
      throw new IOException("this fusion has nothing to store, so its file must be empty");
    }
    return this;
  }

  @Override
  public Fused fuse(List<Contribution> contributions) {
    double score = ScoreFusion.base(contributions).orElse(0.0);
    for (Contribution voice : ScoreFusion.voices(contributions)) {
      score = Math.max(score, ScoreFusion.onItsOwn(voice));
    }
    return new Fused(score, Fused.Method.SCORES, CrossCheck.objections(score, contributions));
  }

  @Override
  public ModelInfo model() {
    return new ModelInfo(KIND, OptionalDouble.empty());
  }
}
