package amd.train.stages.fusion;

import amd.api.sample.Sample;
import amd.api.stage.Embedding;
import amd.api.train.Draft;
import amd.api.train.Release;
import amd.api.train.Settings;
import amd.api.train.TrainingSet;
import amd.learn.Layout;
import amd.learn.Lesson;
import amd.model.classify.Classes;
import amd.model.dense.Affine;
import amd.model.trace.Reading;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.fusion.model.Head;
import amd.stage.gru.model.GruModel;
import amd.train.stages.dbn.DbnDraft;
import amd.train.stages.gru.GruDraft;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;

/**
 * A head on the embeddings of any stages, which stay as they were trained. It is what learns from a
 * plugin's embedding.
 *
 * @param sources the embedding of each role, in the order of the head's spaces
 */
record FrozenHead(Head head, List<Function<Sample, Optional<Embedding>>> sources) implements Draft {
  private static final double ADAM_RATE = 0.001;
  private static final Classes BINARY = new Classes(true, List.of(""));

  /** Whether a plugin's stage gives an embedding beside another stage. */
  static boolean suits(TrainingSet set) {
    return set.drafts().values().stream().anyMatch(draft -> gives(draft::embedding, set))
        && sources(set).size() > 1;
  }

  static List<Function<Sample, Optional<Embedding>>> sources(TrainingSet set) {
    return new TreeMap<>(set.drafts())
        .values().stream().map(FrozenHead::source).filter(source -> gives(source, set)).toList();
  }

  private static boolean gives(Function<Sample, Optional<Embedding>> source, TrainingSet set) {
    return set.training().stream().anyMatch(row -> source.apply(row.sample()).isPresent());
  }

  /** Our own drafts change until joint training ends, so they do not name their space. */
  private static Function<Sample, Optional<Embedding>> source(Draft draft) {
    if (draft instanceof DbnDraft belief) {
      String space = BeliefNetwork.FORMAT.space(belief.network());
      return sample ->
          belief.network().activate(sample).map(found -> new Embedding(space, found.topLayer()));
    }
    if (draft instanceof GruDraft recurrent) {
      String space = GruModel.FORMAT.space(recurrent.model());
      return sample ->
          Reading.of(recurrent.model().network(), sample)
              .map(found -> new Embedding(space, found.embedding()));
    }
    return draft::embedding;
  }

  /** All embeddings of a sample, unless one is missing. */
  static Optional<List<Embedding>> embed(
      List<Function<Sample, Optional<Embedding>>> sources, Sample sample) {
    return Optional.of(sources.stream().flatMap(source -> source.apply(sample).stream()).toList())
        .filter(found -> found.size() == sources.size());
  }

  static FrozenHead train(TrainingSet set, Settings settings, Consumer<String> progress) {
    List<Function<Sample, Optional<Embedding>>> sources = sources(set);
    Lesson lesson =
        Lesson.of(
            set, BINARY, sample -> embed(sources, sample).map(found -> Head.join(values(found))));
    Layout layout = new Layout(ADAM_RATE, set.seed()).row(lesson.training().get(0).values().length);
    double dropout = settings.number("dropout", 0, 0.9);
    settings.counts("layers").forEach(units -> layout.dense(units, dropout));
    MultiLayerNetwork network = layout.softmax(BINARY.size(), 0);
    lesson.teach(network, settings.count("maxEpochs", 1), progress);
    List<Affine> layers = Layout.denseLayers(network);
    List<String> spaces =
        set.training().stream()
            .flatMap(row -> embed(sources, row.sample()).stream())
            .findFirst()
            .orElseThrow()
            .stream()
            .map(Embedding::space)
            .toList();
    return new FrozenHead(
        new Head(
            spaces,
            layers.subList(0, layers.size() - 1),
            difference(layers.get(layers.size() - 1))),
        sources);
  }

  /** The logit of malware less that of benign. */
  private static Affine difference(Affine softmax) {
    UnaryOperator<float[]> subtract = pair -> new float[] {pair[1] - pair[0]};
    return new Affine(
        Stream.of(softmax.weights()).map(subtract).toArray(float[][]::new),
        subtract.apply(softmax.bias()));
  }

  private static List<float[]> values(List<Embedding> embeddings) {
    return embeddings.stream().map(Embedding::values).toList();
  }

  @Override
  public OptionalDouble logOdds(Sample sample) {
    return embed(sources, sample).stream()
        .mapToDouble(found -> head.logOdds(values(found)))
        .findFirst();
  }

  @Override
  public void write(Path file, Release release) throws IOException {
    Head.FORMAT.write(file, head, release);
  }
}
