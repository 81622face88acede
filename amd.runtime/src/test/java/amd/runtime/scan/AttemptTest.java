package amd.runtime.scan;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.stage.ModelInfo;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AttemptTest {
  /** A built-in stage's limit is the largest number, from which a negative time would overflow. */
  @Test
  void theTimeOfATurnIsNeverNegativeWhileTurnsChange() {
    Attempt attempt = new Attempt(Set.of());
    Provided<String> stage =
        new Provided<>(
            String.class, "", "static", new Provided.Origin("", "", true), ModelInfo.NONE);
    CompletableFuture<Void> turns =
        CompletableFuture.runAsync(
            () -> IntStream.range(0, 1_000_000).forEach(i -> attempt.enter(stage)));

    long least = attempt.turnNanos();
    while (!turns.isDone()) {
      least = Math.min(least, attempt.turnNanos());
    }

    assertThat(turns).isCompleted();
    assertThat(least).isNotNegative();
  }
}
