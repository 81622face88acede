package amd.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The parts of a sample, in the groups among which a score is shared out.
 *
 * @param members the parts in each group
 */
record Players(List<String> names, List<BitSet> members) {
  /** The name of the group of all parts that are not weighed on their own. */
  static final String OTHERS = "other";

  private static final int MAX_SINGLES = 24;

  /** A run of parts, and how far they move any score when they are alone or missing. */
  private record Block(int from, int to, double effect) {}

  /** Each part on its own. */
  static Players each(List<String> parts) {
    return new Players(
        parts, IntStream.range(0, parts.size()).mapToObj(part -> range(part, part + 1)).toList());
  }

  /**
   * The parts that matter most on their own, and the others as one. An app has thousands of calls,
   * so it halves whichever block moves the scores most, until single parts are left.
   */
  static Players search(List<String> parts, Game game, int budget, BooleanSupplier inTime) {
    int count = parts.size();
    if (count <= MAX_SINGLES) {
      return each(parts);
    }
    double[] none = game.scores(new BitSet());
    double[] all = game.scores(range(0, count));
    PriorityQueue<Block> blocks =
        new PriorityQueue<>(Comparator.comparingDouble(Block::effect).reversed());
    blocks.add(new Block(0, count, 0));
    List<Integer> singles = new ArrayList<>();
    int left = budget;
    while (!blocks.isEmpty() && singles.size() < MAX_SINGLES) {
      Block block = blocks.remove();
      if (block.to() - block.from() == 1) {
        singles.add(block.from());
      } else if (left > 0 && inTime.getAsBoolean()) {
        int middle = (block.from() + block.to()) >>> 1;
        for (BitSet half : List.of(range(block.from(), middle), range(middle, block.to()))) {
          BitSet rest = range(0, count);
          rest.andNot(half);
          double effect = distance(game.scores(half), none) + distance(game.scores(rest), all);
          left -= 2;
          if (effect > 0) {
            blocks.add(new Block(half.nextSetBit(0), half.length(), effect));
          }
        }
      }
    }
    return withOthers(parts, singles);
  }

  /** Some parts on their own, and the others as one. */
  static Players withOthers(List<String> parts, List<Integer> singles) {
    BitSet others = range(0, parts.size());
    singles.forEach(others::clear);
    return new Players(
        Stream.concat(singles.stream().map(parts::get), Stream.of(OTHERS)).toList(),
        Stream.concat(singles.stream().map(part -> range(part, part + 1)), Stream.of(others))
            .toList());
  }

  /** The parts of the groups whose bits are set. */
  BitSet parts(long coalition) {
    BitSet parts = new BitSet();
    BitSet.valueOf(new long[] {coalition}).stream()
        .forEach(player -> parts.or(members.get(player)));
    return parts;
  }

  private static BitSet range(int from, int to) {
    BitSet range = new BitSet();
    range.set(from, to);
    return range;
  }

  private static double distance(double[] first, double[] second) {
    return IntStream.range(0, first.length).mapToDouble(i -> Math.abs(first[i] - second[i])).sum();
  }
}
