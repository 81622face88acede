package amd.server.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.server.Stored;
import amd.server.history.Scan;
import amd.server.history.ScanId;
import amd.server.upload.Job;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ScanQueueTest {
  /** A book that keeps every report that it is given, and fails as often as it is told to. */
  private static final class Book implements JobBook {
    final Queue<ScanId> reports = new ConcurrentLinkedQueue<>();
    final AtomicInteger failures = new AtomicInteger();

    @Override
    public List<Job> unfinished() {
      return List.of();
    }

    @Override
    public void accept(Job job, boolean durable) {}

    @Override
    public void countStart(Job job, int change) {}

    @Override
    public Scan finish(Job job, Outcome outcome) {
      if (failures.getAndDecrement() > 0) {
        throw new IllegalStateException("the disk is full");
      }
      reports.add(job.id());
      return Stored.scan(job.id(), "", "", outcome.report().verdict());
    }
  }

  private final Book book = new Book();

  private ScanQueue start(Duration scanTime, Consumer<Job> work) {
    ScanQueue queue =
        new ScanQueue(
            book,
            job -> {
              work.accept(job);
              return Outcome.unjudged(job, "", "");
            },
            new ScanQueue.Limits(2, 100, scanTime),
            trouble -> {});
    queue.start();
    return queue;
  }

  private static Ticket submit(ScanQueue queue, int number) throws IOException {
    try (ScanQueue.Place place = queue.reserve()) {
      return place.submit(Stored.job(new ScanId(number), ""), false);
    }
  }

  @Property(seed = "1", tries = 30)
  void howeverScansTimeLimitsAndCallersRaceEachJobGetsOneReport(
      @ForAll @Size(max = 60) List<@IntRange(max = 2000) Integer> micros) throws Exception {
    book.reports.clear();
    ScanQueue queue =
        start(
            Duration.ofMillis(1),
            job -> LockSupport.parkNanos(1000L * micros.get((int) job.id().seq())));
    List<Ticket> tickets = new ArrayList<>();
    for (int i = 0; i < micros.size(); i++) {
      tickets.add(submit(queue, i));
      if (micros.get(i) % 3 == 0) {
        queue.cancel(tickets.get(micros.get(i) % tickets.size()), "a test");
      }
    }
    queue.drain(Duration.ofMinutes(1));

    assertThat(book.reports)
        .containsExactlyInAnyOrderElementsOf(
            tickets.stream().map(ticket -> ticket.job().id()).toList());
    assertThat(tickets).allMatch(ticket -> !ticket.report().isCompletedExceptionally());
  }

  @Test
  @Timeout(60)
  void scansThatIgnoreTheirInterruptsHoldNoSlot() throws Exception {
    Semaphore never = new Semaphore(0);
    ScanQueue queue = start(Duration.ofMillis(20), job -> never.acquireUninterruptibly());

    for (int i = 0; i < 5; i++) {
      submit(queue, i).report().get();
    }

    assertThat(book.reports).hasSize(5);
    never.release(5);
    queue.drain(Duration.ZERO);
  }

  @Test
  @Timeout(60)
  void aReportThatCannotBeStoredIsStoredLaterAndItsCallerIsToldWhereToAsk() throws Exception {
    book.failures.set(1);
    ScanQueue queue = start(Duration.ofMinutes(1), job -> {});

    assertThatThrownBy(submit(queue, 7).report()::get)
        .hasMessageContaining("/v1/scans/0000000000000007");
    queue.drain(Duration.ofMinutes(1));

    assertThat(book.reports).containsExactly(new ScanId(7));
  }
}
