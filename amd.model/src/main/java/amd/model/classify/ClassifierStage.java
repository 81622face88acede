package amd.model.classify;

import amd.api.sample.Sample;
import amd.api.scan.Verdict;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.Embedding;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import amd.model.file.StoredModel;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Serves a classifier. It names a family where malware is the likelier answer. */
public class ClassifierStage implements Stage, Closeable {
  private final StoredModel<?> stored;
  private final Classifier classifier;
  private final ModelInfo model;

  /** Takes a model's file, and the classifier that was made of it. */
  public ClassifierStage(StoredModel<?> stored, Classifier classifier) {
    this.stored = stored;
    this.classifier = classifier;
    model = stored.info();
  }

  @Override
  public Assessment assess(Sample sample) {
    Classifier.Opinion opinion = classifier.classify(sample);
    if (!(opinion instanceof Classifier.Given given)) {
      return new Assessment.Abstained(((Classifier.Withheld) opinion).reason());
    }
    List<Detail> details = new ArrayList<>(given.details());
    Optional<Detail.Family> family = classifier.classes().family(given.probabilities());
    OptionalDouble logOdds = classifier.classes().logOdds(given.probabilities());
    if (logOdds.isEmpty()) {
      family.ifPresent(details::add);
      return new Assessment.Abstained(
          "its model knows no benign sample, and only tells families apart", details);
    }
    double score = stored.release().calibration().score(logOdds.getAsDouble());
    family.filter(found -> score >= Verdict.MONITOR_SCORE).ifPresent(details::add);
    return new Assessment.Scored(
        score, Optional.of(new Embedding(stored.space(), given.embedding())), details);
  }

  @Override
  public ModelInfo model() {
    return model;
  }

  @Override
  public void close() throws IOException {
    classifier.close();
  }
}
