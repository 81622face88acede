package amd.train.pad;

import amd.api.sample.Input;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.train.data.Corpus.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;

/**
 * Adds padded copies of the malware to training rows. The first copies get benign-looking flags.
 * Then, round by round, a model is fitted, and the next copies get the flags that fool that model
 * best.
 */
public final class Hardening {
  private static final int ROUNDS = 3;
  private static final int MAX_POOL = 100;
  private static final int MAX_ADDED = 30;
  private static final int FOOLING = 20;

  private final List<Example> examples;
  private final List<Example> malware = new ArrayList<>();
  private final List<Input> inputs = new ArrayList<>();
  private final List<String> ranked;
  private final double weight;
  private final Random random;

  /**
   * Takes the rows with their weights, in the same order.
   *
   * @param weight that of a copy, against its original's
   */
  public Hardening(
      List<Member> rows, List<Example> weighed, Set<String> features, double weight, long seed) {
    examples = new ArrayList<>(weighed);
    ranked = Padding.benignLooking(rows, features);
    this.weight = weight;
    random = new Random(seed);
    Set<Long> seen = new HashSet<>();
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).malware() && seen.add(rows.get(i).fingerprint())) {
        malware.add(weighed.get(i));
        inputs.add(rows.get(i).withoutTrace().input());
      }
    }
  }

  /** The rows and their copies. Takes what fits a model to examples. */
  public List<Example> run(Function<List<Example>, Draft> fit) {
    int half = ranked.size() / 2;
    if (half == 0) {
      throw new IllegalArgumentException(
          "--harden needs permissions, intents or API calls to pad with");
    }
    addCopies(ranked.subList(0, Math.min(MAX_POOL, half)), 1);
    for (int round = 0; round < ROUNDS; round++) {
      Draft model = fit.apply(examples);
      List<String> fooling =
          Padding.mostLowering(
              inputs, ranked, Math.min(FOOLING, half), input -> model.logOdds(input).orElse(0));
      addCopies(fooling, (fooling.size() + 2) / 3);
    }
    return examples;
  }

  /** Copies half of the different malicious rows, each with some flags from a pool. */
  private void addCopies(List<String> pool, int fewest) {
    List<String> flags = new ArrayList<>(pool);
    for (int i = 0; i < inputs.size(); i++) {
      if (random.nextBoolean()) {
        Collections.shuffle(flags, random);
        List<String> added =
            flags.subList(0, random.nextInt(fewest, Math.min(MAX_ADDED, flags.size()) + 1));
        examples.add(
            new Example(
                Padding.add(inputs.get(i), added),
                true,
                weight * malware.get(i).weight(),
                malware.get(i).family()));
      }
    }
  }
}
