package amd.model.trace;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The runs of events that a model reads, numbered with the single tokens first. They form an
 * Aho-Corasick automaton: its state is the longest run that the last events make, and that run's
 * suffixes are the others.
 */
public final class Ngrams {
  /** No token, or no run. */
  public static final int NONE = -1;

  private final List<Token> tokens;
  private final List<Run> runs;
  private final Map<Channel, Map<String, Integer>> numbers = new EnumMap<>(Channel.class);
  private final Edges edges;
  private final int[] suffixes;

  /** A run of two or more: an earlier run or token, and one token more. */
  public record Run(int prefix, int token) {}

  /** Takes the tokens, and the runs with the shortest first. */
  public Ngrams(List<Token> tokens, List<Run> runs) {
    this.tokens = List.copyOf(tokens);
    this.runs = List.copyOf(runs);
    for (int i = 0; i < tokens.size(); i++) {
      numbers
          .computeIfAbsent(tokens.get(i).channel(), channel -> new HashMap<>())
          .put(tokens.get(i).name(), i);
    }
    edges = new Edges(runs.size());
    suffixes = new int[size()];
    Arrays.fill(suffixes, NONE);
    int number = tokens.size();
    for (Run run : runs) {
      if (run.prefix() < 0
          || run.prefix() >= number
          || run.token() < 0
          || run.token() >= tokens.size()) {
        throw new IllegalArgumentException("run " + number + " is made of parts that do not exist");
      }
      suffixes[number] = next(suffixes[run.prefix()], run.token());
      edges.put(run.prefix(), run.token(), number);
      number++;
    }
  }

  /** Reads what {@link #write} wrote. */
  public static Ngrams read(ModelReader in) {
    return new Ngrams(
        in.readList(() -> Token.read(in)), in.readList(() -> new Run(in.readInt(), in.readInt())));
  }

  /** Writes it into a model file. */
  public void write(ModelWriter out) {
    out.writeList(tokens, token -> token.write(out));
    out.writeList(
        runs,
        run -> {
          out.writeInt(run.prefix());
          out.writeInt(run.token());
        });
  }

  /** The kinds of event, in the order of their numbers. */
  public List<Token> tokens() {
    return tokens;
  }

  /** The same tokens, with only the runs of two. */
  public Ngrams upToPairs() {
    return new Ngrams(tokens, runs.stream().filter(run -> run.prefix() < tokens.size()).toList());
  }

  /** How many tokens and runs there are. */
  public int size() {
    return tokens.size() + runs.size();
  }

  /** The number of an event's token, or {@link #NONE}. */
  public int token(Event event) {
    Map<String, Integer> names = numbers.get(event.channel());
    Integer number = names == null ? null : names.get(event.name());
    return number == null ? NONE : number;
  }

  /** The state after one more token, which may be {@link #NONE}. */
  public int next(int state, int token) {
    for (int run = token == NONE ? NONE : state; run != NONE; run = suffixes[run]) {
      int longer = edges.get(run, token);
      if (longer != NONE) {
        return longer;
      }
    }
    return token;
  }

  /** The longest run that a run ends with, or {@link #NONE} for a single token. */
  int suffix(int run) {
    return suffixes[run];
  }

  boolean reads(Channel channel) {
    return numbers.containsKey(channel);
  }
}
