package amd.addon.frequency;

import amd.api.stage.Stage;
import amd.model.classify.Untrained;
import org.osgi.service.component.annotations.Component;

/** Counts depend on the sandbox that made them, so no model would serve another's. */
@Component(service = Stage.class, property = Stage.ROLE + "=" + FrequencyNetwork.NAME)
public final class NoModel extends Untrained {
  public NoModel() {
    super(FrequencyNetwork.NAME, "recordings from your sandbox");
  }
}
