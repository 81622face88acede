package amd.addon.traffic;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.model.classify.ClassifierStage;
import amd.model.file.StoredModel;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Loads a traffic model from a models folder, and the BERT that it was trained with. */
@Component(property = ModelLoader.KIND + "=" + TrafficModel.NAME)
public final class TrafficLoader implements ModelLoader {
  private final ChosenBert chosen;

  @Activate
  public TrafficLoader(@Reference ChosenBert chosen) {
    this.chosen = chosen;
  }

  @Override
  public Stage load(Path model) throws IOException {
    StoredModel<TrafficModel> stored = TrafficModel.FORMAT.read(model);
    TrafficEncoder encoder = stored.model().encoder();
    if (encoder.readsCaptures() && !encoder.bert().equals(chosen.get().id())) {
      throw new IOException(
          "it was trained with another BERT; set " + ChosenBert.NAME + ".bert as it was then");
    }
    return new ClassifierStage(stored, new TrafficClassifier(stored.model()));
  }
}
