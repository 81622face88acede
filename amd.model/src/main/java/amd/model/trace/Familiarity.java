package amd.model.trace;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Follows how much of a trace a model has met before, and how unusual each step is. */
public final class Familiarity {
  /** A trace with a smaller share of known events comes from another kind of system or tool. */
  private static final double MIN_KNOWN_SHARE = 1 / 3.0;

  private final Ngrams ngrams;
  private final Experience experience;
  private final Set<Channel> channels = EnumSet.noneOf(Channel.class);
  private final BitSet tokensInStep = new BitSet();
  private final Set<String> strangersInStep = new HashSet<>();
  private long known;
  private long unknown;

  public Familiarity(Ngrams ngrams, Experience experience) {
    this.ngrams = ngrams;
    this.experience = experience;
  }

  /** Notes an event, with the number of its token. */
  public void observe(Event event, int token) {
    channels.add(event.channel());
    if (token != Ngrams.NONE) {
      known++;
      tokensInStep.set(token);
    } else if (ngrams.reads(event.channel())) {
      unknown++;
      strangersInStep.add(event.name());
    }
  }

  /** Ends a step, and returns its distance from benign behaviour: the rarities of what it has. */
  double endStep() {
    float[] rarities = experience.rarities();
    double distance = strangersInStep.size() * (double) rarities[rarities.length - 1];
    for (int token = tokensInStep.nextSetBit(0);
        token >= 0;
        token = tokensInStep.nextSetBit(token + 1)) {
      distance += rarities[token];
    }
    tokensInStep.clear();
    strangersInStep.clear();
    return distance;
  }

  /** Whether the model can judge the trace so far. */
  public boolean suffices() {
    return known >= experience.minEvents()
        && isMostlyKnown()
        && experience.kinds().contains(kind());
  }

  /** Why it cannot, where it does not {@link #suffices suffice}. */
  public String shortfall() {
    if (channels.isEmpty()) {
      return "no event was read";
    }
    if (!experience.kinds().contains(kind())) {
      return "the model was trained on recordings of "
          + experience.kinds().stream()
              .map(Familiarity::names)
              .collect(Collectors.joining(", or of "))
          + ", and this has "
          + names(channels);
    }
    return isMostlyKnown()
        ? "it has "
            + known
            + " events that the model knows, and "
            + experience.minEvents()
            + " are needed"
        : "the model has never met " + unknown + " of its " + (known + unknown) + " events";
  }

  /** Whether the app did far less than most. */
  public boolean isQuiet() {
    return known < experience.quietEvents();
  }

  /** The channels that the trace has, and the model does not read. */
  public Set<Channel> ignored() {
    return channels.stream().filter(channel -> !ngrams.reads(channel)).collect(Collectors.toSet());
  }

  private boolean isMostlyKnown() {
    return isEnough(known, known + unknown);
  }

  /** Whether a model that knows so many of all names can judge them. */
  public static boolean isEnough(long known, long all) {
    return known >= MIN_KNOWN_SHARE * all;
  }

  private Set<Channel> kind() {
    return kind(channels, ngrams);
  }

  /** The recordings among some channels, of those that a vocabulary reads. */
  public static Set<Channel> kind(Set<Channel> channels, Ngrams ngrams) {
    Set<Channel> kind = EnumSet.noneOf(Channel.class);
    for (Channel channel : channels) {
      if (channel.isRecording() && ngrams.reads(channel)) {
        kind.add(channel);
      }
    }
    return kind;
  }

  private static String names(Set<Channel> channels) {
    return channels.stream().sorted().map(Channel::key).collect(Collectors.joining(" and "));
  }
}
