package amd.model.classify;

import amd.api.sample.Sample;
import amd.api.stage.Embedding;
import amd.api.train.Draft;
import amd.api.train.Release;
import amd.model.file.ModelFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A classifier that is not yet calibrated.
 *
 * @param <M> its model in memory
 */
public final class ClassifierDraft<M> implements Draft {
  private final ModelFormat<M> format;
  private final M model;
  private final Classifier classifier;
  private final String space;

  /** Takes the classifier that will serve the model. */
  public ClassifierDraft(ModelFormat<M> format, M model, Classifier classifier) {
    this.format = format;
    this.model = model;
    this.classifier = classifier;
    space = format.space(model);
  }

  @Override
  public OptionalDouble logOdds(Sample sample) {
    return classifier.classify(sample) instanceof Classifier.Given given
        ? classifier.classes().logOdds(given.probabilities())
        : OptionalDouble.empty();
  }

  @Override
  public Optional<Embedding> embedding(Sample sample) {
    return classifier.classify(sample) instanceof Classifier.Given given
            && classifier.classes().hasBenign()
        ? Optional.of(new Embedding(space, given.embedding()))
        : Optional.empty();
  }

  @Override
  public void write(Path file, Release release) throws IOException {
    format.write(file, model, release);
  }
}
