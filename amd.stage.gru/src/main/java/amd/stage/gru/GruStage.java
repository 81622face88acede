package amd.stage.gru;

import amd.api.sample.Sample;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.LiveStage;
import amd.api.stage.ModelInfo;
import amd.api.stage.Moment;
import amd.api.stage.Stage;
import amd.model.file.StoredModel;
import amd.model.trace.HiddenStates;
import amd.model.trace.Judgement;
import amd.stage.gru.model.GruModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Serves a recurrent network. As a component, it serves the one in this bundle. */
@Component(service = Stage.class, property = Stage.ROLE + "=" + Stage.DYNAMIC)
public final class GruStage implements LiveStage {
  private static final String PACKED = "default.model";

  private final ModelInfo info;

  /** Most scans have no recording, so the packed model is read only for the first that has. */
  private @Nullable StoredModel<GruModel> stored;

  @Activate
  public GruStage() throws IOException {
    info = GruModel.FORMAT.describe(GruStage.class, PACKED);
  }

  GruStage(StoredModel<GruModel> stored) {
    this.stored = stored;
    info = stored.info();
  }

  @Override
  public Assessment follow(Sample sample, Consumer<Moment> moments) {
    return Judgement.of(sample, moments, () -> judgement(stored()));
  }

  @Override
  public List<Detail> explain(Sample sample) {
    return HiddenStates.of(stored().model().network(), sample);
  }

  private static Judgement judgement(StoredModel<GruModel> stored) {
    return new Judgement(
        stored.model().network(),
        stored.model().baseline(),
        stored.release().calibration(),
        stored.space());
  }

  private synchronized StoredModel<GruModel> stored() {
    try {
      stored = stored == null ? GruModel.FORMAT.read(GruStage.class, PACKED) : stored;
      return stored;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public ModelInfo model() {
    return info;
  }
}
