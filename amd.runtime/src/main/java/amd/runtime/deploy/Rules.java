package amd.runtime.deploy;

import amd.api.rollout.Conformance;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.scan.StageInfo;
import amd.api.stage.Assessment;
import amd.api.stage.Embedding;
import amd.api.stage.Stage;
import amd.runtime.scan.Provided;
import amd.runtime.serve.Lineup;
import amd.runtime.serve.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** The conformance kit: what every stage must do, beyond passing its probes. */
record Rules(Provided<Stage> stage, Lineup lineup, List<Input> inputs) {
  private static final int THREADS = 8;
  private static final int CALLS_PER_THREAD = 50;

  List<Conformance> check() throws InterruptedException {
    List<Object> first = inputs.stream().map(this::answer).toList();
    return List.of(
        rule(
            "its role is one lower-case word",
            stage.name().matches("[a-z][a-z0-9-]*") && !stage.name().equals(StageInfo.FUSION),
            "it is \"" + stage.name() + "\""),
        rule(
            "it abstains when nothing was observed",
            assess(Probes.NOTHING) instanceof Assessment.Abstained,
            "it gave a score"),
        rule(
            "its reasons and embeddings are whole",
            inputs.stream().map(this::assess).allMatch(Rules::isWhole),
            "a reason is blank, or an embedding is not finite"),
        rule(
            "it gives the same answer again",
            first.equals(inputs.stream().map(this::answer).toList()),
            "a second call differs"),
        rule(
            "it gives the same answers on " + THREADS + " threads",
            agreesInParallel(first),
            "an answer differs, or a call failed"),
        rule(
            "it leaves its thread's interrupt alone",
            keepsInterrupt(),
            "it cleared the interrupt and went on"),
        rule(
            "its model's id does not change",
            stage.model().equals(stage.service().model()),
            "it is now " + stage.service().model().id()));
  }

  private Conformance rule(String rule, boolean kept, String otherwise) {
    return new Conformance(stage.name(), rule, kept ? Optional.empty() : Optional.of(otherwise));
  }

  private Assessment assess(Input input) {
    try (Inspection sample = lineup.open(input, () -> {})) {
      return stage.service().assess(sample);
    }
  }

  /** Equal for equal assessments, which their arrays are not. */
  private Object answer(Input input) {
    Assessment assessment = assess(input);
    return assessment instanceof Assessment.Scored scored
        ? List.of(
            scored.score(),
            scored.details(),
            scored
                .embedding()
                .map(embedding -> embedding.space() + Arrays.toString(embedding.values())))
        : assessment;
  }

  private static boolean isWhole(Assessment assessment) {
    if (assessment instanceof Assessment.Scored scored) {
      float[] values = scored.embedding().map(Embedding::values).orElse(new float[0]);
      return IntStream.range(0, values.length).allMatch(i -> Float.isFinite(values[i]));
    }
    return !((Assessment.Abstained) assessment).reason().isBlank();
  }

  private boolean agreesInParallel(List<Object> expected) throws InterruptedException {
    List<Callable<Boolean>> callers = new ArrayList<>();
    for (int thread = 0; thread < THREADS; thread++) {
      callers.add(caller(thread, expected));
    }
    ExecutorService pool = Executors.newFixedThreadPool(THREADS, Threads.named("amd-check"));
    try {
      for (Future<Boolean> agrees : pool.invokeAll(callers)) {
        if (!agrees.get()) {
          return false;
        }
      }
      return true;
    } catch (ExecutionException e) {
      return false;
    } finally {
      Threads.stop(pool);
    }
  }

  private Callable<Boolean> caller(int start, List<Object> expected) {
    return () ->
        IntStream.range(start, start + CALLS_PER_THREAD)
            .map(call -> call % inputs.size())
            .allMatch(i -> expected.get(i).equals(answer(inputs.get(i))));
  }

  /** An interrupt is how a time limit reaches a stage. To throw is fine; to swallow it is not. */
  private boolean keepsInterrupt() {
    Thread.currentThread().interrupt();
    try {
      assess(inputs.get(1));
      return Thread.currentThread().isInterrupted();
    } catch (RuntimeException stopped) {
      return true;
    } finally {
      Thread.interrupted();
    }
  }
}
