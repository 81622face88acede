package amd.runtime.deploy;

import static java.util.Objects.requireNonNull;

import amd.api.sample.ApiCalls;
import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Extractor;
import amd.api.sample.Input;
import amd.api.sample.InputReader;
import amd.api.sample.Inspection;
import amd.api.sample.Manifest;
import amd.api.sample.Problem;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.scan.ScanRequest;
import amd.runtime.scan.Attempt;
import amd.runtime.serve.Lineup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Harmless inputs of every kind, on which a candidate is warmed up and tried. */
final class Probes {
  /** Enough to load every class on the way, and for the JIT's first compiler. */
  private static final int ROUNDS = 5;

  private static final List<String> PERMISSIONS =
      Stream.of(
              "INTERNET",
              "SEND_SMS",
              "READ_SMS",
              "READ_CONTACTS",
              "RECEIVE_BOOT_COMPLETED",
              "CAMERA",
              "READ_PHONE_STATE")
          .map(name -> "android.permission." + name)
          .toList();

  private static final List<String> CALLS =
      List.of(
          "epoll_pwait",
          "recvfrom",
          "ioctl:BINDER_WRITE_READ",
          "futex",
          "openat:app-files",
          "read",
          "close");

  /** An input of which nothing was observed. */
  static final Input NOTHING = Input.facts("nothing", List.of());

  /** A lineup may well lack a stage for some input. */
  private static final Set<String> NO_FAULT = Set.of(Problem.NOT_JUDGED, Problem.STAGE_MISSING);

  private final List<Input> inputs;

  /** Takes a place for the file of an app. */
  Probes(Path app) throws IOException {
    try (InputStream in = requireNonNull(Probes.class.getResourceAsStream("probe.apk"))) {
      Files.copy(in, app, StandardCopyOption.REPLACE_EXISTING);
    }
    List<Event> events =
        Collections.nCopies(4, CALLS).stream()
            .flatMap(List::stream)
            .map(name -> Event.of(Channel.CALLS, Event.Topic.SYSTEM, name))
            .toList();
    List<Step> steps =
        IntStream.range(0, 3)
            .mapToObj(i -> new Step(OptionalLong.of((long) i * Step.MILLIS), events))
            .toList();
    inputs =
        List.of(
            Input.app(app),
            facts(0),
            facts(PERMISSIONS.size()),
            facts(2).with(Trace.class, steps::forEach),
            NOTHING);
  }

  private static Input facts(int permissions) {
    return Input.facts(
        "facts with " + permissions + " permissions",
        List.of(
            Manifest.of(
                Optional.of(Set.copyOf(PERMISSIONS.subList(0, permissions))),
                Optional.of(Set.of())),
            new ApiCalls(Set.of("android.os.Process.myPid"))));
  }

  List<Input> inputs() {
    return inputs;
  }

  /** Throws the first problem that any input meets. */
  void run(Lineup lineup) throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      for (Input input : inputs) {
        requireSound(
            input,
            lineup
                .scan(new ScanRequest(input, true), moment -> {}, new Attempt(Set.of()))
                .problems());
      }
    }
  }

  /** Calls a candidate's readers and extractors, which a scan may not need. */
  void runExtractors(Lineup lineup, Lineup candidate) throws IOException {
    for (Input input : inputs) {
      try (Inspection sample = lineup.open(input, () -> {})) {
        for (Extractor<?> extractor : candidate.services(Extractor.class)) {
          sample.facet(extractor.facet());
        }
        requireSound(input, sample.problems());
      }
    }
    for (InputReader reader : candidate.services(InputReader.class)) {
      reader.read(inputs.get(0).file().orElseThrow()).ifPresent(Stream::close);
    }
  }

  private static void requireSound(Input input, List<Problem> problems) throws IOException {
    for (Problem problem : problems) {
      if (!NO_FAULT.contains(problem.code())) {
        throw new IOException("on a probe (" + describe(input) + "), " + problem.message());
      }
    }
  }

  static String describe(Input input) {
    return input.file().isPresent() ? "an app" : input.name();
  }
}
