package amd.model.trace;

import amd.api.sample.Event;
import amd.api.sample.Sample;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.scan.Verdict;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.Embedding;
import amd.api.stage.Moment;
import amd.api.train.Calibration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Turns the network's view of each step into a moment, and of the whole trace into an assessment.
 */
public final class Judgement {
  /**
   * The threshold is one validation trace's own peak, which another runtime's rounding must not
   * pass.
   */
  private static final double ROUNDING = 1e-3;

  private final Calibration calibration;
  private final String space;
  private final Baseline baseline;
  private final Reading reading;
  private final Spans spans = new Spans();
  private Optional<Moment> alarm = Optional.empty();
  private double peakAlarmScore;
  private double peakDistance;
  private long steps;

  /** For one trace. Takes the space of the network's embeddings. */
  public Judgement(
      SequenceNetwork network, Baseline baseline, Calibration calibration, String space) {
    this.baseline = baseline;
    this.calibration = calibration;
    this.space = space;
    reading = new Reading(network);
  }

  /** Judges a sample's trace. A judgement is made only if it has one. */
  public static Assessment of(Sample sample, Consumer<Moment> moments, Supplier<Judgement> fresh) {
    Optional<Trace> trace = sample.facet(Trace.class);
    if (trace.isEmpty()) {
      return new Assessment.Abstained("there is no recording");
    }
    Judgement judgement = fresh.get();
    trace.get().forEachStep(step -> moments.accept(judgement.next(step)));
    return judgement.conclude();
  }

  private Moment next(Step step) {
    Reading.Glance glance = reading.next(step);
    OptionalDouble score =
        reading.familiarity().suffices()
            ? OptionalDouble.of(score(glance))
            : OptionalDouble.empty();
    Moment moment =
        new Moment(
            steps++,
            step.startMillis(),
            countByTopic(step),
            score,
            label(score, glance),
            baseline.stepRank(glance.distance()));
    if (moment.label() == Moment.Label.MALWARE) {
      alarm = alarm.or(() -> Optional.of(moment));
      peakAlarmScore = Math.max(peakAlarmScore, score.orElseThrow());
    }
    peakDistance = Math.max(peakDistance, glance.distance());
    spans.add(moment, glance);
    return moment;
  }

  /** An alarm stands, however harmless the app looks afterwards. */
  private Assessment conclude() {
    Optional<Reading.Glance> conclusion = reading.conclusion();
    if (conclusion.isEmpty() && alarm.isEmpty()) {
      return new Assessment.Abstained(reading.familiarity().shortfall());
    }
    List<Detail> details = new ArrayList<>();
    details.add(new Detail.Timeline(spans.finish(), alarm, reading.familiarity().ignored()));
    details.add(new Detail.Anomaly(baseline.peakRank(peakDistance)));
    if (reading.familiarity().isQuiet()) {
      details.add(new Detail.Quiet());
    }
    return new Assessment.Scored(
        Math.max(peakAlarmScore, conclusion.map(this::score).orElse(0.0)),
        conclusion.map(glance -> new Embedding(space, glance.embedding())),
        details);
  }

  private double score(Reading.Glance glance) {
    return calibration.score(glance.logOdds());
  }

  private Moment.Label label(OptionalDouble score, Reading.Glance glance) {
    if (score.isEmpty()) {
      return Moment.Label.UNKNOWN;
    }
    if (score.getAsDouble() >= Verdict.REVIEW_SCORE
        && glance.logOdds() > baseline.alarmLogOdds() + ROUNDING) {
      return Moment.Label.MALWARE;
    }
    return score.getAsDouble() >= Verdict.MONITOR_SCORE
        ? Moment.Label.SUSPICIOUS
        : Moment.Label.BENIGN;
  }

  @SuppressWarnings("EnumOrdinal") // An array, since this runs for every event.
  private static Map<Event.Topic, Integer> countByTopic(Step step) {
    int[] counts = new int[Event.Topic.values().length];
    for (Event event : step.events()) {
      counts[event.topic().ordinal()]++;
    }
    Map<Event.Topic, Integer> byTopic = new EnumMap<>(Event.Topic.class);
    for (Event.Topic topic : Event.Topic.values()) {
      byTopic.put(topic, counts[topic.ordinal()]);
    }
    return byTopic;
  }
}
