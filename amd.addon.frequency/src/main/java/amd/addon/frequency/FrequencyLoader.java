package amd.addon.frequency;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.model.classify.ClassifierStage;
import amd.model.file.StoredModel;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Loads a frequency network from a models folder. */
@Component(property = ModelLoader.KIND + "=" + FrequencyNetwork.NAME)
public final class FrequencyLoader implements ModelLoader {
  @Override
  public Stage load(Path model) throws IOException {
    StoredModel<FrequencyNetwork> stored = FrequencyNetwork.FORMAT.read(model);
    return new ClassifierStage(stored, stored.model());
  }
}
