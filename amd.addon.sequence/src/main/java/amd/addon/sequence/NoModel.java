package amd.addon.sequence;

import amd.api.stage.Stage;
import amd.model.classify.Untrained;
import org.osgi.service.component.annotations.Component;

/** Stands in until a model is trained. */
@Component(service = Stage.class, property = Stage.ROLE + "=" + SequenceModel.NAME)
public final class NoModel extends Untrained {
  public NoModel() {
    super(SequenceModel.NAME, "apps, Windows programs or sandbox reports");
  }
}
