package amd.train.stages;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Input;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Generated traces, which show that an algorithm works and say nothing about accuracy on apps. */
public final class Runs {
  private static final List<String> USUAL =
      List.of("read", "write", "futex", "ioctl", "sendto", "recvfrom");

  private Runs() {}

  /** Steps of random usual calls, and a payload in those from one number up to another. */
  public static Trace trace(Random random, int steps, int payloadFrom, int payloadTo) {
    List<Step> all = new ArrayList<>();
    for (int i = 0; i < steps; i++) {
      Stream<String> usual = random.ints(12, 0, USUAL.size()).mapToObj(USUAL::get);
      Stream<String> payload =
          i >= payloadFrom && i < payloadTo ? Stream.of("openat:su", "execve:su") : Stream.empty();
      all.add(
          new Step(
              OptionalLong.of((long) Step.MILLIS * i),
              Stream.concat(usual, payload)
                  .map(name -> Event.of(Channel.CALLS, Event.Topic.SYSTEM, name))
                  .toList()));
    }
    return all::forEach;
  }

  public static Example example(Trace trace, boolean malware) {
    return new Example(Input.facts("row", List.of()).with(Trace.class, trace), malware, 1);
  }

  /** The first three quarters of the rows train, with a trainer's defaults but for some. */
  public static TrainingSet set(
      List<Example> rows, Trainer trainer, Map<String, String> changes, Map<String, Draft> drafts) {
    Map<String, String> settings = new HashMap<>(trainer.settings());
    settings.putAll(changes);
    int training = rows.size() * 3 / 4;
    return new TrainingSet(
        rows.subList(0, training),
        rows.subList(training, rows.size()),
        Set.of("permission:A", "permission:B"),
        settings,
        drafts,
        Optional.empty(),
        1);
  }
}
