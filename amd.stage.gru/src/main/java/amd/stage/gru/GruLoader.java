package amd.stage.gru;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.stage.gru.model.GruModel;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Loads a recurrent network from a models folder. */
@Component(property = ModelLoader.KIND + "=" + GruModel.KIND)
public final class GruLoader implements ModelLoader {
  @Override
  public Stage load(Path model) throws IOException {
    return new GruStage(GruModel.FORMAT.read(model));
  }
}
