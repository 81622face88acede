package amd.alt.onnx;

import amd.api.stage.Stage;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The default belief network on ONNX Runtime. */
@Component(
    service = Stage.class,
    property = {Stage.ROLE + "=" + Stage.STATIC, "service.ranking:Integer=1"})
public final class PackedStatic extends ExportedStage {
  @Activate
  public PackedStatic(@Reference Provider provider) throws IOException {
    super(provider, Stage.STATIC);
  }

  @Deactivate
  void deactivate() throws IOException {
    close();
  }
}
