package amd.stage.dtknn;

import amd.api.sample.Sample;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import amd.model.file.StoredModel;
import amd.stage.dtknn.model.ScreenTree;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Serves a screen's tree. As a component, it serves the one in this bundle. */
@Component(property = Stage.ROLE + "=" + Stage.SCREEN)
public final class ScreenStage implements Stage {
  private final StoredModel<ScreenTree> stored;

  @Activate
  public ScreenStage() throws IOException {
    this(ScreenTree.FORMAT.read(ScreenStage.class, "default.model"));
  }

  ScreenStage(StoredModel<ScreenTree> stored) {
    this.stored = stored;
  }

  @Override
  public Assessment assess(Sample sample) {
    Optional<ScreenTree.Answer> answer = stored.model().answer(sample);
    if (answer.isEmpty()) {
      return new Assessment.Abstained(
          "not all the features that it reads were observed ("
              + stored.model().encoder().groups()
              + ")");
    }
    double score = stored.release().calibration().score(answer.get().logOdds());
    return answer.get().mayClear() && score < stored.release().clearBelow()
        ? Assessment.Scored.of(score, new Detail.Cleared())
        : Assessment.Scored.of(score);
  }

  @Override
  public List<Detail> explain(Sample sample) {
    return List.of(DecisionPath.of(stored.model(), sample));
  }

  @Override
  public ModelInfo model() {
    return stored.info();
  }
}
