package amd.addon.traffic;

import amd.addon.traffic.vote.Election;
import amd.addon.traffic.vote.Smote;
import amd.addon.traffic.vote.Vote;
import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Settings;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.learn.Case;
import amd.learn.Layout;
import amd.learn.Lesson;
import amd.learn.onnx.NetworkExport;
import amd.model.classify.Classes;
import amd.model.classify.ClassifierDraft;
import amd.model.classify.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.osgi.service.component.annotations.Component;

/**
 * Balances the training rows, trains the CNN on them, and then the vote on what the CNN makes of
 * them.
 */
@Component(
    property = {Stage.ROLE + "=" + TrafficModel.NAME, ModelLoader.KIND + "=" + TrafficModel.NAME})
public final class TrafficTrainer implements Trainer {
  private static final double ADAM_RATE = 0.001;

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "smote",
        "true",
        "cnn",
        "true",
        "filters",
        "64-128-256",
        "features",
        "400",
        "dropout",
        "0.3",
        "maxEpochs",
        "60",
        "vote",
        "weighted",
        "trees",
        "100",
        "families",
        "true");
  }

  @Override
  public Set<Class<?>> facets() {
    return Set.of(Flows.class);
  }

  @Override
  public boolean tellsFamilies() {
    return true;
  }

  @Override
  public boolean canTrain(TrainingSet set) {
    return TrafficEncoder.bertOf(set).isPresent() || Names.ofColumns(set).size() > 0;
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(TrafficModel.NAME, set.settings());
    String rule = settings.oneOf("vote", "weighted", "equal", "none");
    int trees = settings.count("trees", 1);
    if (rule.equals("none") && !settings.flag("cnn")) {
      throw new IllegalArgumentException(
          "with traffic.cnn=false and traffic.vote=none, nothing is left to decide");
    }
    TrafficEncoder encoder = TrafficEncoder.fit(set);
    Classes classes = Classes.fit(set.training(), settings.flag("families"));
    Lesson lesson = Lesson.of(set, classes, encoder::encode);
    if (settings.flag("smote")) {
      lesson =
          new Lesson(
              Smote.balance(lesson.training(), new Random(set.seed())),
              lesson.validation(),
              classes.size(),
              set.seed());
    }
    Optional<byte[]> graph =
        settings.flag("cnn")
            ? Optional.of(trainNetwork(lesson, settings, progress))
            : Optional.empty();
    TrafficModel model = new TrafficModel(encoder, classes, graph, Optional.empty());
    try {
      if (!rule.equals("none")) {
        Lesson reduced = reduce(lesson, model);
        Vote vote = Election.hold(reduced, trees, progress);
        model =
            new TrafficModel(
                encoder,
                classes,
                graph,
                Optional.of(
                    rule.equals("equal") ? vote : Election.weigh(vote, reduced.validation())));
      }
      return new ClassifierDraft<>(TrafficModel.FORMAT, model, new TrafficClassifier(model));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A row too short to be halved for every layer gets fewer layers. */
  private static byte[] trainNetwork(Lesson lesson, Settings settings, Consumer<String> progress) {
    int width = lesson.training().get(0).values().length;
    Layout layout = new Layout(ADAM_RATE, lesson.seed()).picture(1, width);
    for (int filters : settings.counts("filters")) {
      if (width > 1) {
        layout.convolution(filters, true, true);
        width /= 2;
      }
    }
    double dropout = settings.number("dropout", 0, 0.9);
    MultiLayerNetwork network =
        layout.dense(settings.count("features", 1), dropout).softmax(lesson.classes(), dropout);
    lesson.teach(network, settings.count("maxEpochs", 1), progress);
    return NetworkExport.of(network);
  }

  private static Lesson reduce(Lesson lesson, TrafficModel model) throws IOException {
    try (TrafficClassifier network = new TrafficClassifier(model)) {
      UnaryOperator<List<Case>> reduce =
          rows -> rows.stream().map(row -> row.with(network.reduce(row.values()).get(1))).toList();
      return new Lesson(
          reduce.apply(lesson.training()),
          reduce.apply(lesson.validation()),
          lesson.classes(),
          lesson.seed());
    }
  }
}
