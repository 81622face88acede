package amd.addon.image;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.model.classify.ClassifierStage;
import amd.model.file.StoredModel;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Loads a CNN from a models folder. */
@Component(property = ModelLoader.KIND + "=" + ImageModel.NAME)
public final class ImageLoader implements ModelLoader {
  @Override
  public Stage load(Path model) throws IOException {
    StoredModel<ImageModel> stored = ImageModel.FORMAT.read(model);
    return new ClassifierStage(stored, new ImageClassifier(stored.model()));
  }
}
