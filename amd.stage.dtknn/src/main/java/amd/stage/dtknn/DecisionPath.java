package amd.stage.dtknn;

import amd.api.sample.Sample;
import amd.api.stage.Detail;
import amd.model.feature.Feature;
import amd.stage.dtknn.model.Leaf;
import amd.stage.dtknn.model.Neighbour;
import amd.stage.dtknn.model.Node;
import amd.stage.dtknn.model.ScreenTree;
import amd.stage.dtknn.model.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Retraces how the screen's tree came to its answer. */
final class DecisionPath {
  private static final int MAX_NEIGHBOURS = 5;

  private DecisionPath() {}

  static Detail.Decision of(ScreenTree tree, Sample sample) {
    float[] input = tree.encoder().encode(sample).values();
    List<Feature> features = tree.encoder().features();
    List<Detail.Decision.Question> path = new ArrayList<>();
    Node node = tree.root();
    while (node instanceof Split split) {
      Feature feature = features.get(split.feature());
      boolean above = input[split.feature()] > split.threshold();
      path.add(
          new Detail.Decision.Question(
              feature.name(),
              feature.isFlag()
                  ? OptionalDouble.empty()
                  : OptionalDouble.of(feature.unscale(split.threshold())),
              above));
      node = above ? split.high() : split.low();
    }
    Leaf leaf = node.leaf(input);
    return new Detail.Decision(
        path,
        leaf.share(),
        leaf.voters(input).stream()
            .limit(MAX_NEIGHBOURS)
            .map(voter -> describe(voter.neighbour(), input, features))
            .toList());
  }

  private static Detail.Decision.Neighbour describe(
      Neighbour neighbour, float[] input, List<Feature> features) {
    return new Detail.Decision.Neighbour(
        neighbour.rows(),
        neighbour.malware() / (neighbour.malware() + neighbour.benign()),
        IntStream.range(0, input.length)
            .filter(i -> neighbour.values()[i] != input[i])
            .mapToObj(i -> features.get(i).name())
            .toList());
  }
}
