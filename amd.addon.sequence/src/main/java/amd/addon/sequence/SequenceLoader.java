package amd.addon.sequence;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.model.classify.ClassifierStage;
import amd.model.file.StoredModel;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Loads an LSTM from a models folder. */
@Component(property = ModelLoader.KIND + "=" + SequenceModel.NAME)
public final class SequenceLoader implements ModelLoader {
  @Override
  public Stage load(Path model) throws IOException {
    StoredModel<SequenceModel> stored = SequenceModel.FORMAT.read(model);
    return new ClassifierStage(stored, new SequenceClassifier(stored.model()));
  }
}
