package amd.alt.onnx;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Loads a graph that was trained elsewhere, from its description. */
@Component(property = ModelLoader.KIND + "=" + ExternalLoader.KIND)
public final class ExternalLoader implements ModelLoader {
  static final String KIND = "external";

  private final Provider provider;

  @Activate
  public ExternalLoader(@Reference Provider provider) {
    this.provider = provider;
  }

  @Override
  public Stage load(Path model) throws IOException {
    return new ExternalStage(provider, Description.read(model));
  }
}
