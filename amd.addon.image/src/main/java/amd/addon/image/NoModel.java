package amd.addon.image;

import amd.api.stage.Stage;
import amd.model.classify.Untrained;
import org.osgi.service.component.annotations.Component;

/** No public pictures are like today's software, so no model ships. */
@Component(service = Stage.class, property = Stage.ROLE + "=" + ImageModel.NAME)
public final class NoModel extends Untrained {
  public NoModel() {
    super(ImageModel.NAME, "apps, Windows programs or their pictures");
  }
}
