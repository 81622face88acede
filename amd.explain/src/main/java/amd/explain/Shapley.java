package amd.explain;

import amd.api.scan.Explanation.Attribution;
import amd.api.scan.Explanation.Weight;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Shapley values: what each player adds to a score, on average over the orders in which all join.
 */
final class Shapley {
  /** A weight below this is rounding. */
  private static final double NOTHING = 1e-12;

  private final Players players;
  private final Game game;
  private final int count;
  private final Map<Long, double[]> known = new HashMap<>();

  /** By score, and then by player. */
  private final double[][] sums;

  private Shapley(Players players, Game game) {
    this.players = players;
    this.game = game;
    count = players.names().size();
    sums = new double[scores(0).length][count];
  }

  /**
   * An attribution of each of a game's scores. It is exact if the budget and the time cover all
   * coalitions. If not, it is the mean of seeded orders, each with its reverse, and still adds up.
   */
  static List<Attribution> attribute(
      Players players, Game game, int budget, BooleanSupplier inTime) {
    Shapley shapley = new Shapley(players, game);
    double total =
        shapley.scoresAll(budget, inTime)
            ? shapley.addAllCoalitions()
            : shapley.addOrders(budget, inTime);
    return IntStream.range(0, shapley.sums.length)
        .mapToObj(score -> shapley.attribution(score, total))
        .toList();
  }

  private boolean scoresAll(int budget, BooleanSupplier inTime) {
    if (Math.pow(2, count) > budget) {
      return false;
    }
    for (long coalition = 0; coalition < 1L << count; coalition++) {
      if (!inTime.getAsBoolean()) {
        return false;
      }
      scores(coalition);
    }
    return true;
  }

  /** A player joins a given k others in k! (n - k - 1)! of the n! orders. */
  private double addAllCoalitions() {
    double[] shares = new double[count + 1];
    shares[0] = 1.0 / count;
    for (int size = 1; size < count; size++) {
      shares[size] = shares[size - 1] * size / (count - size);
    }
    for (long coalition = 0; coalition < 1L << count; coalition++) {
      for (int player = 0; player < count; player++) {
        if ((coalition & (1L << player)) == 0) {
          join(coalition, player, shares[Long.bitCount(coalition)]);
        }
      }
    }
    return 1;
  }

  private double addOrders(int budget, BooleanSupplier inTime) {
    Random random = new Random(0);
    List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    int orders = 0;
    do {
      if (orders % 2 == 0) {
        Collections.shuffle(order, random);
      } else {
        Collections.reverse(order);
      }
      long coalition = 0;
      for (int player : order) {
        join(coalition, player, 1);
        coalition |= 1L << player;
      }
      orders++;
    } while (inTime.getAsBoolean() && (orders % 2 == 1 || (orders + 2) * count <= budget));
    return orders;
  }

  private void join(long coalition, int player, double weight) {
    double[] before = scores(coalition);
    double[] after = scores(coalition | (1L << player));
    for (int score = 0; score < sums.length; score++) {
      sums[score][player] += weight * (after[score] - before[score]);
    }
  }

  private double[] scores(long coalition) {
    return known.computeIfAbsent(coalition, members -> game.scores(players.parts(members)));
  }

  private Attribution attribution(int score, double total) {
    return new Attribution(
        scores(0)[score],
        IntStream.range(0, count)
            .mapToObj(
                player -> new Weight(players.names().get(player), sums[score][player] / total))
            .filter(weight -> Math.abs(weight.weight()) > NOTHING)
            .sorted(Comparator.comparingDouble(Weight::weight).reversed())
            .toList());
  }
}
