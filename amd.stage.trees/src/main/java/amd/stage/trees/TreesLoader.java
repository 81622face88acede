package amd.stage.trees;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.stage.trees.model.BoostedTrees;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

/** Loads boosted trees from a models folder. */
@Component(property = ModelLoader.KIND + "=" + BoostedTrees.KIND)
public final class TreesLoader implements ModelLoader {
  @Override
  public Stage load(Path model) throws IOException {
    return new TreesStage(BoostedTrees.FORMAT.read(model));
  }
}
