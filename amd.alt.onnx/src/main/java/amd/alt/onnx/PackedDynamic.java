package amd.alt.onnx;

import amd.api.stage.Stage;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The default GRU on ONNX Runtime. */
@Component(
    service = Stage.class,
    property = {Stage.ROLE + "=" + Stage.DYNAMIC, "service.ranking:Integer=1"})
public final class PackedDynamic extends ExportedStage {
  @Activate
  public PackedDynamic(@Reference Provider provider) throws IOException {
    super(provider, Stage.DYNAMIC);
  }

  @Deactivate
  void deactivate() throws IOException {
    close();
  }
}
