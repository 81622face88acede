package amd.alt.onnx;

import amd.api.sample.Sample;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.Embedding;
import amd.api.stage.LiveStage;
import amd.api.stage.ModelInfo;
import amd.api.stage.ModelName;
import amd.api.stage.Moment;
import amd.api.train.Calibration;
import amd.lib.ort.Session;
import amd.model.feature.FeatureEncoder;
import amd.model.file.StoredModel;
import amd.model.onnx.ExportedModel;
import amd.model.trace.HiddenStates;
import amd.model.trace.Judgement;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Serves an export of a belief network or of a GRU. */
public class ExportedStage implements LiveStage, Closeable {
  private final StoredModel<ExportedModel> stored;
  private final Session session;

  ExportedStage(Provider provider, StoredModel<ExportedModel> stored) throws IOException {
    this.stored = stored;
    session = provider.open(stored.model().graph());
  }

  /** Serves the export of a default model that this bundle carries. */
  ExportedStage(Provider provider, String role) throws IOException {
    this(
        provider,
        ExportedModel.FORMAT.read(
            ExportedStage.class,
            provider.packedFolder() + role + "." + ExportedModel.KIND + ModelName.SUFFIX));
  }

  @Override
  public final List<Detail> explain(Sample sample) {
    return stored.model().inputs() instanceof ExportedModel.Steps steps
        ? HiddenStates.of(new OnnxSequenceNetwork(session, steps), sample)
        : List.of();
  }

  @Override
  public final Assessment follow(Sample sample, Consumer<Moment> moments) {
    ExportedModel model = stored.model();
    Calibration calibration = stored.release().calibration();
    if (model.inputs() instanceof ExportedModel.Steps steps) {
      return Judgement.of(
          sample,
          moments,
          () ->
              new Judgement(
                  new OnnxSequenceNetwork(session, steps),
                  steps.baseline(),
                  calibration,
                  model.space()));
    }
    FeatureEncoder encoder = ((ExportedModel.Features) model.inputs()).encoder();
    FeatureEncoder.Encoded input = encoder.encode(sample);
    if (input.observed() == 0) {
      return encoder.abstention();
    }
    List<float[]> outputs = session.run(List.of(input.values()));
    return new Assessment.Scored(
        calibration.score(outputs.get(0)[0]),
        Optional.of(new Embedding(model.space(), outputs.get(1))),
        List.of());
  }

  @Override
  public final ModelInfo model() {
    return stored.info();
  }

  @Override
  public final void close() throws IOException {
    session.close();
  }
}
