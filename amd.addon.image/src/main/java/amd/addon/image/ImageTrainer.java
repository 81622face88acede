package amd.addon.image;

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
import amd.model.classify.Kinds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.osgi.service.component.annotations.Component;

/** Trains the CNN. */
@Component(
    property = {Stage.ROLE + "=" + ImageModel.NAME, ModelLoader.KIND + "=" + ImageModel.NAME})
public final class ImageTrainer implements Trainer {
  private static final double ADAM_RATE = 0.001;

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "side",
        "150",
        "filters",
        "16-32-64",
        "units",
        "64",
        "dropout",
        "0.3",
        "shift",
        "true",
        "maxEpochs",
        "60",
        "families",
        "true",
        "pictured",
        "unknown");
  }

  @Override
  public Set<Class<?>> facets() {
    return Set.of(BytePicture.class);
  }

  @Override
  public boolean tellsFamilies() {
    return true;
  }

  @Override
  public boolean canTrain(TrainingSet set) {
    return pictures(set).findAny().isPresent();
  }

  private static Stream<BytePicture> pictures(TrainingSet set) {
    return set.training().stream().flatMap(row -> row.sample().facet(BytePicture.class).stream());
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(ImageModel.NAME, set.settings());
    List<Integer> filters = settings.counts("filters");
    List<Subject> subjects = Kinds.learnt(set, BytePicture.class, BytePicture::subject);
    // Blowing small pictures up would only cost time.
    int side =
        Math.min(
            settings.count("side", 1, BytePicture.SIDE),
            pictures(set).mapToInt(BytePicture::width).max().orElseThrow());
    if (side < Math.pow(2, filters.size())) {
      throw new IllegalArgumentException(
          "pictures of " + side + " pixels a side cannot be halved once for each of image.filters");
    }
    Classes classes = Classes.fit(set.training(), settings.flag("families"));
    Layout layout = new Layout(ADAM_RATE, set.seed()).picture(side, side);
    filters.forEach(count -> layout.convolution(count, false, false));
    double dropout = settings.number("dropout", 0, 0.9);
    MultiLayerNetwork network =
        layout.dense(settings.count("units", 1), dropout).softmax(classes.size(), dropout);
    boolean shift = settings.flag("shift");
    List<Subject> judged =
        Stream.concat(subjects.stream(), pictured(settings, subjects).stream()).distinct().toList();
    Lesson.of(
            set,
            classes,
            sample ->
                sample
                    .facet(BytePicture.class)
                    .filter(found -> subjects.contains(found.subject()))
                    .map(found -> ImageModel.encode(found.square(side))))
        .teach(
            network,
            settings.count("maxEpochs", 1),
            (values, random) -> shift ? rolled(values, side, random) : values,
            progress);
    ImageModel model = new ImageModel(judged, side, classes, NetworkExport.of(network));
    try {
      return new ClassifierDraft<>(ImageModel.FORMAT, model, new ImageClassifier(model));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the user says that ready pictures show, so that the model may judge such files too. */
  private static Optional<Subject> pictured(Settings settings, List<Subject> subjects) {
    String word = settings.oneOf("pictured", "unknown", "pe", "dex");
    return word.equals("unknown") || !subjects.contains(Subject.PNG)
        ? Optional.empty()
        : Optional.of(Subject.valueOf(word.toUpperCase(Locale.ROOT)));
  }

  /** Each row is turned by the same amount, as when a few bytes are put before the content. */
  private static float[] rolled(float[] values, int side, Random random) {
    int by = random.nextInt(side);
    float[] turned = new float[values.length];
    System.arraycopy(values, 0, turned, by, values.length - by);
    System.arraycopy(values, 0, turned, 0, by);
    return turned;
  }
}
