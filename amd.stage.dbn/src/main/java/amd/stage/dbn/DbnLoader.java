package amd.stage.dbn;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.stage.dbn.model.BeliefNetwork;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Loads a belief network from a models folder. */
@Component(property = ModelLoader.KIND + "=" + BeliefNetwork.KIND)
public final class DbnLoader implements ModelLoader {
  @Override
  public Stage load(Path model) throws IOException {
    return new DbnStage(BeliefNetwork.FORMAT.read(model));
  }
}
