package amd.alt.onnx;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.model.onnx.ExportedModel;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Loads what {@code amd export} wrote. */
@Component(property = ModelLoader.KIND + "=" + ExportedModel.KIND)
public final class ExportLoader implements ModelLoader {
  private final Provider provider;

  @Activate
  public ExportLoader(@Reference Provider provider) {
    this.provider = provider;
  }

  @Override
  public Stage load(Path model) throws IOException {
    return new ExportedStage(provider, ExportedModel.FORMAT.read(model));
  }
}
