package amd.stage.trees;

import amd.api.sample.Sample;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import amd.api.train.Calibration;
import amd.model.file.StoredModel;
import amd.stage.trees.model.BoostedTrees;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalDouble;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Serves boosted trees. As a component, it serves those in this bundle. */
@Component(property = Stage.ROLE + "=" + Stage.TREES)
public final class TreesStage implements Stage {
  private final StoredModel<BoostedTrees> stored;

  @Activate
  public TreesStage() throws IOException {
    this(BoostedTrees.FORMAT.read(TreesStage.class, "default.model"));
  }

  TreesStage(StoredModel<BoostedTrees> stored) {
    this.stored = stored;
  }

  @Override
  public Assessment assess(Sample sample) {
    Optional<BoostedTrees.Answer> answer = stored.model().answer(sample);
    if (answer.isEmpty()) {
      return stored.model().encoder().abstention();
    }
    Calibration calibration = stored.release().calibration();
    double score = calibration.score(answer.get().logOdds());
    OptionalDouble floor = answer.get().floor();
    return floor.isPresent()
        ? Assessment.Scored.of(score, new Detail.Floor(calibration.score(floor.getAsDouble())))
        : Assessment.Scored.of(score);
  }

  @Override
  public ModelInfo model() {
    return stored.info();
  }
}
