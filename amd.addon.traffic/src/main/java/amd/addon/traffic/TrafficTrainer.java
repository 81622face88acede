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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
 * them. The CNN helps on some data and does harm on other, so by default validation decides on it.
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
        "auto",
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
    String cnn = settings.oneOf("cnn", "auto", "true", "false");
    if (rule.equals("none") && cnn.equals("false")) {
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
    List<Optional<byte[]>> graphs = new ArrayList<>();
    if (!cnn.equals("false")) {
      graphs.add(Optional.of(trainNetwork(lesson, settings, progress)));
    }
    if (!cnn.equals("true") && !rule.equals("none")) {
      graphs.add(Optional.empty());
    }
    try {
      List<Candidate> candidates = new ArrayList<>();
      for (Optional<byte[]> graph : graphs) {
        TrafficModel bare = new TrafficModel(encoder, classes, graph, Optional.empty());
        candidates.add(
            rule.equals("none")
                ? new Candidate(bare, 0)
                : withVote(bare, lesson, rule.equals("weighted"), trees, progress));
      }
      TrafficModel model =
          Collections.min(candidates, Comparator.comparingDouble(Candidate::validationLoss))
              .model();
      return new ClassifierDraft<>(TrafficModel.FORMAT, model, new TrafficClassifier(model));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Candidate(TrafficModel model, double validationLoss) {}

  private static Candidate withVote(
      TrafficModel bare, Lesson lesson, boolean weighted, int trees, Consumer<String> progress)
      throws IOException {
    Lesson reduced = reduce(lesson, bare);
    Vote equal = Election.hold(reduced, trees, progress);
    Vote vote = weighted ? Election.weigh(equal, reduced.validation()) : equal;
    return new Candidate(
        new TrafficModel(bare.encoder(), bare.classes(), bare.graph(), Optional.of(vote)),
        reduced.validation().stream()
            .mapToDouble(row -> row.loss(vote.predict(row.values())))
            .sum());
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
