package amd.train.stages.fusion;

import amd.learn.Batches;
import amd.model.dense.Affine;
import amd.model.feature.FeatureEncoder;
import amd.model.trace.Sparse;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.fusion.model.Head;
import amd.train.stages.gru.GruBranch;
import amd.train.stages.gru.Recorded;
import amd.train.stages.net.Activation;
import amd.train.stages.net.DenseStack;
import amd.train.stages.net.Parameter;
import amd.train.stages.net.Softmax;
import amd.train.stages.net.Weights;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/**
 * The head on both branches. Each branch keeps its own output and loss, so that it still judges an
 * app that lacks the other's input, and such apps still teach it.
 */
final class JointNetwork {
  /** The weight of each branch's own loss, beside that of the head. */
  private static final double BRANCH_LOSS = 0.3;

  private final FeatureEncoder encoder;
  private final DenseStack belief;
  private final Softmax beliefOutput;
  private final GruBranch recurrent;
  private final DenseStack head;
  private final Softmax headOutput;

  JointNetwork(
      BeliefNetwork start, GruBranch recurrent, List<Integer> widths, double dropout, long seed) {
    this.recurrent = recurrent;
    encoder = start.encoder();
    belief = new DenseStack(start.hidden(), Activation.SIGMOID, dropout, seed);
    beliefOutput = new Softmax(start.output());
    Random random = new Random(seed);
    List<Affine> layers = new ArrayList<>();
    int inputs = belief.outputs() + recurrent.width();
    for (int width : widths) {
      layers.add(Weights.random(inputs, width, random));
      inputs = width;
    }
    head = new DenseStack(layers, Activation.RELU, 0, seed);
    headOutput = new Softmax(Weights.random(inputs, 1, random));
  }

  /**
   * Both branches' embeddings for a batch. In each, the whole pairs come first.
   *
   * @param whole the pairs that have both inputs
   */
  private record Pass(
      List<Pair> whole,
      List<Pair> declared,
      float[] statics,
      List<Pair> recorded,
      float[] dynamics) {}

  private Pass forward(
      List<Pair> batch, boolean training, Function<List<Recorded>, List<List<Sparse>>> windows) {
    List<Pair> sorted =
        batch.stream().sorted(Comparator.comparing(pair -> !pair.isWhole())).toList();
    List<Pair> declared = sorted.stream().filter(pair -> pair.features().isPresent()).toList();
    List<Pair> recorded = sorted.stream().filter(pair -> pair.trace().isPresent()).toList();
    FloatBuffer features = FloatBuffer.allocate(declared.size() * encoder.features().size());
    declared.forEach(pair -> features.put(pair.features().orElseThrow()));

    return new Pass(
        sorted.stream().filter(Pair::isWhole).toList(),
        declared,
        declared.isEmpty() ? new float[0] : belief.forward(features.array(), training),
        recorded,
        recorded.isEmpty()
            ? new float[0]
            : recurrent.embed(windows.apply(Pair.traces(recorded)), training));
  }

  private float[] concatenate(Pass pass) {
    FloatBuffer joined =
        FloatBuffer.allocate(pass.whole().size() * (belief.outputs() + recurrent.width()));
    for (int row = 0; row < pass.whole().size(); row++) {
      joined.put(pass.statics(), row * belief.outputs(), belief.outputs());
      joined.put(pass.dynamics(), row * recurrent.width(), recurrent.width());
    }
    return joined.array();
  }

  /** Sets the gradients for a batch. The head's goes back through both branches. */
  void learn(List<Pair> batch, int epoch) {
    Pass pass = forward(batch, true, traces -> recurrent.trainingWindows(traces, epoch));
    float[] byJoined =
        pass.whole().isEmpty()
            ? new float[0]
            : head.backward(
                headOutput.learn(
                    head.forward(concatenate(pass), true), Pair.examples(pass.whole()), 1));
    if (!pass.declared().isEmpty()) {
      float[] own = beliefOutput.learn(pass.statics(), Pair.examples(pass.declared()), BRANCH_LOSS);
      belief.learn(addColumns(own, belief.outputs(), byJoined, 0));
    }
    if (!pass.recorded().isEmpty()) {
      float[] own =
          recurrent.softmax().learn(pass.dynamics(), Pair.examples(pass.recorded()), BRANCH_LOSS);
      recurrent.backward(addColumns(own, recurrent.width(), byJoined, belief.outputs()));
    }
  }

  /** Adds some columns of the joined rows to a branch's first rows. */
  private float[] addColumns(float[] rows, int width, float[] joined, int from) {
    int joinedWidth = belief.outputs() + recurrent.width();
    for (int row = 0; row < joined.length / joinedWidth; row++) {
      for (int i = 0; i < width; i++) {
        rows[row * width + i] += joined[row * joinedWidth + from + i];
      }
    }
    return rows;
  }

  /** The head's loss and the branches' own, as a mean over the pairs. */
  double loss(List<Pair> pairs) {
    double sum = 0;
    for (List<Pair> batch : Batches.inOrder(pairs, Batches.LARGE)) {
      Pass pass = forward(batch, false, recurrent::worstWindows);
      if (!pass.whole().isEmpty()) {
        sum += headOutput.loss(head.forward(concatenate(pass), false), Pair.examples(pass.whole()));
      }
      if (!pass.declared().isEmpty()) {
        sum += BRANCH_LOSS * beliefOutput.loss(pass.statics(), Pair.examples(pass.declared()));
      }
      if (!pass.recorded().isEmpty()) {
        sum +=
            BRANCH_LOSS * recurrent.softmax().loss(pass.dynamics(), Pair.examples(pass.recorded()));
      }
    }
    return sum / pairs.size();
  }

  List<Parameter> parameters() {
    List<Parameter> all = new ArrayList<>(recurrent.parameters());
    all.addAll(belief.parameters());
    all.addAll(head.parameters());
    all.addAll(List.of(beliefOutput.parameter(), headOutput.parameter()));
    return all;
  }

  BeliefNetwork toBeliefNetwork() {
    return new BeliefNetwork(encoder, belief.layers(), beliefOutput.toAffine());
  }

  /** Takes the spaces of the static and of the dynamic embedding. */
  Head toHead(List<String> spaces) {
    return new Head(spaces, head.layers(), headOutput.toAffine());
  }
}
