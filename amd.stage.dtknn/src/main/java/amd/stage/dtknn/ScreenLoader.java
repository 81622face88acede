package amd.stage.dtknn;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.stage.dtknn.model.ScreenTree;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Loads a screen's tree from a models folder. */
@Component(property = ModelLoader.KIND + "=" + ScreenTree.KIND)
public final class ScreenLoader implements ModelLoader {
  @Override
  public Stage load(Path model) throws IOException {
    return new ScreenStage(ScreenTree.FORMAT.read(model));
  }
}
