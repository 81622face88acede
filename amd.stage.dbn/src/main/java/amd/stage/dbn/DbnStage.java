package amd.stage.dbn;

import amd.api.sample.Sample;
import amd.api.stage.Assessment;
import amd.api.stage.Embedding;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import amd.model.file.StoredModel;
import amd.stage.dbn.model.BeliefNetwork;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Serves a belief network. As a component, it serves the one in this bundle. */
@Component(property = Stage.ROLE + "=" + Stage.STATIC)
public final class DbnStage implements Stage {
  private final StoredModel<BeliefNetwork> stored;

  @Activate
  public DbnStage() throws IOException {
    this(BeliefNetwork.FORMAT.read(DbnStage.class, "default.model"));
  }

  DbnStage(StoredModel<BeliefNetwork> stored) {
    this.stored = stored;
  }

  @Override
  public Assessment assess(Sample sample) {
    Optional<BeliefNetwork.Activation> activation = stored.model().activate(sample);
    if (activation.isEmpty()) {
      return stored.model().encoder().abstention();
    }
    double score = stored.release().calibration().score(activation.get().logOdds());
    Embedding embedding = new Embedding(stored.space(), activation.get().topLayer());
    return new Assessment.Scored(score, Optional.of(embedding), List.of());
  }

  @Override
  public ModelInfo model() {
    return stored.info();
  }
}
