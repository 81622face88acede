package amd.addon.sequence;

import amd.api.stage.Stage;
import amd.model.classify.ClassifierStage;
import amd.model.file.StoredModel;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Serves the model in this bundle, which judges sandbox reports of Windows programs. */
@Component(service = Stage.class, property = Stage.ROLE + "=" + SequenceModel.NAME)
public final class PackedModel extends ClassifierStage {
  @Activate
  public PackedModel() throws IOException {
    this(SequenceModel.FORMAT.read(PackedModel.class, "default.model"));
  }

  private PackedModel(StoredModel<SequenceModel> stored) throws IOException {
    super(stored, new SequenceClassifier(stored.model()));
  }

  @Deactivate
  void deactivate() throws IOException {
    close();
  }
}
