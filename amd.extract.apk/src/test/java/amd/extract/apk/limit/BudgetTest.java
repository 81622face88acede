package amd.extract.apk.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAccumulator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BudgetTest {
  private static final Limits LIMITS =
      new Limits(Map.of("memoryMegabytes", "1", "temporaryMegabytes", "1"));
  private static final int QUARTER = 1 << 18;

  /** Each scan takes four shares, of either kind, and holds them all at once. */
  @Property(seed = "1", tries = 30)
  void scansThatEachFitAllEndAndNeverHoldMoreThanTwiceTheLimit(@ForAll long seed) throws Exception {
    Budget budget = new Budget();
    LongAccumulator most = new LongAccumulator(Math::max, 0);
    List<Callable<Boolean>> scans =
        new Random(seed)
            .longs(24)
            .<Callable<Boolean>>mapToObj(
                own ->
                    () -> {
                      Random random = new Random(own);
                      List<Budget.Share> shares = new ArrayList<>();
                      while (shares.size() < 4) {
                        Limit resource = random.nextBoolean() ? Limit.MEMORY : Limit.TEMPORARY;
                        shares.add(budget.take(LIMITS, resource, QUARTER, "it is"));
                        most.accumulate(budget.held(resource));
                        Thread.sleep(random.nextInt(2));
                      }
                      shares.forEach(Budget.Share::close);
                      return true;
                    })
            .toList();
    ExecutorService pool = Executors.newFixedThreadPool(12);
    try {
      for (Future<Boolean> scan : pool.invokeAll(scans, 1, TimeUnit.MINUTES)) {
        assertThat(scan.get()).isTrue();
      }
    } finally {
      pool.shutdownNow();
    }

    assertThat(most.get()).isBetween(1L, 8L * QUARTER);
    assertThat(budget.held(Limit.MEMORY) + budget.held(Limit.TEMPORARY)).isZero();
  }
}
