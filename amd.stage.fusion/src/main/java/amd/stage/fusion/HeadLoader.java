package amd.stage.fusion;

import amd.api.stage.Fusion;
import amd.api.stage.FusionLoader;
import amd.api.stage.ModelLoader;
import amd.stage.fusion.model.Head;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Loads a learned fusion from a models folder. */
@Component(property = ModelLoader.KIND + "=" + Head.KIND)
public final class HeadLoader implements FusionLoader {
  @Override
  public Fusion load(Path model) throws IOException {
    return new LearnedFusion(Head.FORMAT.read(model));
  }
}
