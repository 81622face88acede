package amd.addon.sequence;

import amd.api.sample.ApiCalls;
import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Settings;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.learn.Layout;
import amd.learn.Lesson;
import amd.learn.onnx.NetworkExport;
import amd.model.classify.Classes;
import amd.model.classify.ClassifierDraft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.osgi.service.component.annotations.Component;

/** Trains the LSTM. */
@Component(
    property = {Stage.ROLE + "=" + SequenceModel.NAME, ModelLoader.KIND + "=" + SequenceModel.NAME})
public final class SequenceTrainer implements Trainer {
  private static final double ADAM_RATE = 0.005;
  private static final int EMBEDDING_WIDTH = 32;

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "length",
        "500",
        "vocabulary",
        "500",
        "units",
        "64",
        "pooling",
        "max",
        "nameDropout",
        "0.1",
        "dropout",
        "0.2",
        "shuffle",
        "false",
        "maxEpochs",
        "60",
        "families",
        "true");
  }

  @Override
  public Set<Class<?>> facets() {
    return Set.of(Called.class, Imports.class, ApiCalls.class);
  }

  @Override
  public boolean tellsFamilies() {
    return true;
  }

  @Override
  public boolean canTrain(TrainingSet set) {
    return NameEncoder.origin(set).isPresent();
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(SequenceModel.NAME, set.settings());
    Classes classes = Classes.fit(set.training(), settings.flag("families"));
    NameEncoder encoder =
        NameEncoder.fit(set, classes, settings.count("vocabulary", 1), settings.count("length", 1));
    Lesson lesson = Lesson.of(set, classes, encoder::encode);
    MultiLayerNetwork network =
        new Layout(ADAM_RATE, set.seed())
            .sequence(
                encoder.telling().size(),
                EMBEDDING_WIDTH,
                settings.count("units", 1),
                settings.oneOf("pooling", "max", "last").equals("max"))
            .softmax(classes.size(), settings.number("dropout", 0, 0.9));
    double dropout = settings.number("nameDropout", 0, 0.9);
    boolean shuffle = settings.flag("shuffle");
    lesson.teach(
        network,
        settings.count("maxEpochs", 1),
        (ids, random) -> varied(ids, dropout, shuffle, random),
        progress);
    SequenceModel model = new SequenceModel(encoder, classes, NetworkExport.of(network));
    try {
      return new ClassifierDraft<>(SequenceModel.FORMAT, model, new SequenceClassifier(model));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Leaves some names out, so that no single one decides. */
  private static float[] varied(float[] ids, double dropout, boolean shuffle, Random random) {
    float[] kept = new float[ids.length];
    int size = 0;
    for (float id : ids) {
      if (random.nextDouble() >= dropout) {
        int place = shuffle ? random.nextInt(size + 1) : size;
        kept[size++] = kept[place];
        kept[place] = id;
      }
    }
    return size == 0 ? ids : Arrays.copyOf(kept, size);
  }
}
