package amd.addon.traffic.vote;

import amd.learn.Case;
import amd.learn.Lesson;
import amd.model.classify.Scaling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import libsvm.svm;
import org.tribuo.MutableDataset;
import org.tribuo.Trainer;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.dtree.CARTClassificationTrainer;
import org.tribuo.classification.dtree.impurity.GiniIndex;
import org.tribuo.classification.ensemble.FullyWeightedVotingCombiner;
import org.tribuo.classification.libsvm.LibSVMClassificationTrainer;
import org.tribuo.classification.libsvm.SVMClassificationType;
import org.tribuo.classification.sgd.linear.LinearSGDTrainer;
import org.tribuo.classification.sgd.objectives.LogMulticlass;
import org.tribuo.common.libsvm.KernelType;
import org.tribuo.common.libsvm.SVMParameters;
import org.tribuo.common.tree.RandomForestTrainer;
import org.tribuo.math.optimisers.AdaGrad;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** Trains the five members of a vote, and weighs them. */
public final class Election {
  /** Tribuo tells of every tree on standard error. The field keeps the setting alive. */
  private static final Logger CHATTER = Logger.getLogger("org.tribuo");

  /** A kernel machine's time grows with the square of its rows. */
  private static final int SVM_ROWS = 1000;

  /** Tribuo's trees take time by the number of different values, over all features. */
  private static final int TREE_VALUES = 12_800;

  private static final int TREE_DEPTH = 10;
  private static final int TREE_LEAF = 5;
  private static final int FOREST_DEPTH = 40;
  private static final int REGRESSION_EPOCHS = 10;
  private static final int WEIGHING_ROUNDS = 50;

  private Election() {}

  /** Gives all members the same weight. */
  public static Vote hold(Lesson lesson, int trees, Consumer<String> progress) {
    CHATTER.setLevel(Level.SEVERE);
    svm.svm_set_print_string_function(text -> {});
    Scaling scaling = Scaling.fit(lesson.training().stream().map(Case::values).toList(), false);
    List<Case> rows = new ArrayList<>();
    lesson.training().forEach(row -> rows.add(row.with(scaling.apply(row.values()))));
    long seed = lesson.seed();
    Collections.shuffle(rows, new Random(seed));
    int width = scaling.means().length;
    SVMParameters<Label> kernel =
        new SVMParameters<>(
            new SVMClassificationType(SVMClassificationType.SVMMode.C_SVC), KernelType.RBF);
    kernel.setGamma(1.0 / width);
    kernel.setProbability();
    progress.accept("the vote");
    MutableDataset<Label> coarse = dataset(coarsened(rows, Math.max(2, TREE_VALUES / width)));
    float tried = (float) Math.min(0.5, 1 / Math.sqrt(width));
    List<byte[]> members =
        List.of(
            train(
                new LibSVMClassificationTrainer(kernel, seed),
                dataset(rows.subList(0, Math.min(SVM_ROWS, rows.size())))),
            train(
                new CARTClassificationTrainer(TREE_DEPTH, TREE_LEAF, 0, 1, new GiniIndex(), seed),
                coarse),
            train(
                new LinearSGDTrainer(
                    new LogMulticlass(), new AdaGrad(0.1), REGRESSION_EPOCHS, seed),
                dataset(rows)),
            train(
                new RandomForestTrainer<>(
                    new CARTClassificationTrainer(FOREST_DEPTH, 2, 0, tried, new GiniIndex(), seed),
                    new FullyWeightedVotingCombiner(),
                    trees,
                    seed),
                coarse));
    float[] equal = new float[1 + members.size()];
    Arrays.fill(equal, 1f / equal.length);
    return new Vote(scaling, bayes(rows, lesson.classes()), members, equal);
  }

  /**
   * The weights under which the validation rows are likeliest, by expectation-maximisation. A weak
   * member, as naive Bayes usually is, then costs nothing.
   */
  public static Vote weigh(Vote vote, List<Case> validation) {
    List<List<float[]>> opinions =
        validation.stream().map(row -> vote.opinions(row.values())).toList();
    float[] weights = new float[opinions.get(0).size()];
    Arrays.fill(weights, 1f / weights.length);
    for (int round = 0; round < WEIGHING_ROUNDS; round++) {
      double[] credit = new double[weights.length];
      for (int i = 0; i < opinions.size(); i++) {
        Case row = validation.get(i);
        double all = Vote.mean(opinions.get(i), weights)[row.target()] + Float.MIN_NORMAL;
        for (int member = 0; member < weights.length; member++) {
          credit[member] +=
              row.weight() * weights[member] * opinions.get(i).get(member)[row.target()] / all;
        }
      }
      double total = Arrays.stream(credit).sum();
      for (int member = 0; member < weights.length; member++) {
        weights[member] = (float) (credit[member] / total);
      }
    }
    return vote.weighted(weights);
  }

  /** Moves each value to the nearest of so many quantiles of its feature. */
  private static List<Case> coarsened(List<Case> rows, int levels) {
    List<Case> copies = rows.stream().map(row -> row.with(row.values().clone())).toList();
    for (int i = 0; i < rows.get(0).values().length && rows.size() > levels; i++) {
      int feature = i;
      double[] sorted = rows.stream().mapToDouble(row -> row.values()[feature]).sorted().toArray();
      double[] quantiles =
          IntStream.range(0, levels)
              .mapToDouble(level -> sorted[(int) ((sorted.length - 1L) * level / (levels - 1))])
              .toArray();
      for (Case copy : copies) {
        float value = copy.values()[feature];
        int found = Arrays.binarySearch(quantiles, value);
        int above = -found - 1;
        if (found < 0) {
          copy.values()[feature] =
              (float)
                  (value - quantiles[above - 1] < quantiles[above] - value
                      ? quantiles[above - 1]
                      : quantiles[above]);
        }
      }
    }
    return copies;
  }

  private static GaussianBayes bayes(List<Case> rows, int classes) {
    List<Scaling> moments = new ArrayList<>();
    float[] logPriors = new float[classes];
    for (int i = 0; i < classes; i++) {
      int target = i;
      List<float[]> own =
          rows.stream().filter(row -> row.target() == target).map(Case::values).toList();
      moments.add(Scaling.fit(own.isEmpty() ? List.of(rows.get(0).values()) : own, false));
      logPriors[i] = (float) Math.log((double) own.size() / rows.size());
    }
    return new GaussianBayes(moments, logPriors);
  }

  private static MutableDataset<Label> dataset(List<Case> rows) {
    LabelFactory labels = new LabelFactory();
    MutableDataset<Label> dataset =
        new MutableDataset<>(new SimpleDataSourceProvenance("rows", labels), labels);
    String[] names = Vote.featureNames(rows.get(0).values().length);
    rows.forEach(row -> dataset.add(Vote.example(names, row.values(), row.target())));
    return dataset;
  }

  private static byte[] train(Trainer<Label> trainer, MutableDataset<Label> rows) {
    return trainer.train(rows).serialize().toByteArray();
  }
}
