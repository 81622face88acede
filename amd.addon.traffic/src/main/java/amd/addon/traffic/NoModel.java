package amd.addon.traffic;

import amd.api.stage.Stage;
import amd.model.classify.Untrained;
import org.osgi.service.component.annotations.Component;

/** We have no labelled captures, so no model ships. */
@Component(service = Stage.class, property = Stage.ROLE + "=" + TrafficModel.NAME)
public final class NoModel extends Untrained {
  public NoModel() {
    super(TrafficModel.NAME, "a packet capture of each app");
  }
}
