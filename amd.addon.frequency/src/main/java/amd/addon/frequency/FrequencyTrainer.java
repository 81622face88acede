package amd.addon.frequency;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Settings;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.learn.Layout;
import amd.learn.Lesson;
import amd.model.classify.Classes;
import amd.model.classify.ClassifierDraft;
import amd.model.classify.Names;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.osgi.service.component.annotations.Component;

/** Trains the frequency network on recordings, on tables of calls, or on a table's own counts. */
@Component(
    property = {
      Stage.ROLE + "=" + FrequencyNetwork.NAME,
      ModelLoader.KIND + "=" + FrequencyNetwork.NAME
    })
public final class FrequencyTrainer implements Trainer {
  private static final double ADAM_RATE = 0.001;
  private static final int MAX_BATCH = 4096;

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "layers",
        "512-256-128",
        "steps",
        "16",
        "inputDropout",
        "0.2",
        "dropout",
        "0.3",
        "batch",
        "0",
        "maxEpochs",
        "100",
        "families",
        "true");
  }

  @Override
  public Set<Class<?>> facets() {
    return Set.of(Counts.class);
  }

  @Override
  public boolean tellsFamilies() {
    return true;
  }

  @Override
  public boolean canTrain(TrainingSet set) {
    return !CountEncoder.tallies(set).isEmpty() || Names.ofColumns(set).size() > 0;
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(FrequencyNetwork.NAME, set.settings());
    CountEncoder encoder = CountEncoder.fit(set, settings.count("steps", 0));
    Classes classes = Classes.fit(set.training(), settings.flag("families"));
    Lesson lesson = Lesson.of(set, classes, encoder::encode);
    Layout layout = new Layout(ADAM_RATE, set.seed()).row(lesson.training().get(0).values().length);
    double dropout = settings.number("inputDropout", 0, 0.9);
    for (int units : settings.counts("layers")) {
      layout.dense(units, dropout);
      dropout = settings.number("dropout", 0, 0.9);
    }
    MultiLayerNetwork network = layout.softmax(classes.size(), dropout);
    int batch = settings.count("batch", 0, MAX_BATCH);
    (batch == 0 ? lesson : lesson.inBatchesOf(batch))
        .teach(network, settings.count("maxEpochs", 1), progress);
    FrequencyNetwork model = new FrequencyNetwork(encoder, classes, Layout.denseLayers(network));
    return new ClassifierDraft<>(FrequencyNetwork.FORMAT, model, model);
  }
}
