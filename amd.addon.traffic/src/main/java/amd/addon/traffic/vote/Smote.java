package amd.addon.traffic.vote;

import amd.learn.Case;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * SMOTE: fills every class up to the size of the largest, with points between its rows and their
 * nearest neighbours. Only training rows may go in.
 */
public final class Smote {
  private static final int NEIGHBOURS = 5;

  /** Neighbours are sought among so many rows at most, which keeps the time linear. */
  private static final int CANDIDATES = 2000;

  private Smote() {}

  /** The rows and the new ones, all with a weight of 1. */
  public static List<Case> balance(List<Case> rows, Random random) {
    Map<Integer, List<Case>> byClass =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    Case::target, TreeMap::new, Collectors.toCollection(ArrayList::new)));
    int largest = byClass.values().stream().mapToInt(List::size).max().orElse(0);
    List<Case> balanced = new ArrayList<>();
    rows.forEach(row -> balanced.add(new Case(row.values(), row.target(), 1)));
    for (List<Case> own : byClass.values()) {
      Collections.shuffle(own, random);
      List<Case> candidates = own.subList(0, Math.min(CANDIDATES, own.size()));
      Map<Integer, List<float[]>> neighbours = new HashMap<>();
      for (int i = 0; i < largest - own.size(); i++) {
        Case from = own.get(i % own.size());
        List<float[]> near =
            neighbours.computeIfAbsent(i % own.size(), key -> nearest(from, candidates));
        balanced.add(
            new Case(
                between(from.values(), near.get(random.nextInt(near.size())), random.nextFloat()),
                from.target(),
                1));
      }
    }
    return balanced;
  }

  @SuppressWarnings("ReferenceEquality") // A row is not its own neighbour, but an equal one is.
  private static List<float[]> nearest(Case row, List<Case> candidates) {
    return candidates.stream()
        .filter(other -> other != row || candidates.size() == 1)
        .map(other -> Map.entry(squaredDistance(row.values(), other.values()), other.values()))
        .sorted(Map.Entry.comparingByKey())
        .limit(NEIGHBOURS)
        .map(Map.Entry::getValue)
        .toList();
  }

  private static double squaredDistance(float[] first, float[] second) {
    double sum = 0;
    for (int i = 0; i < first.length; i++) {
      sum += (first[i] - second[i]) * (first[i] - second[i]);
    }
    return sum;
  }

  private static float[] between(float[] from, float[] to, float share) {
    float[] point = new float[from.length];
    for (int i = 0; i < point.length; i++) {
      point[i] = from[i] + share * (to[i] - from[i]);
    }
    return point;
  }
}
