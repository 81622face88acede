package amd.bench.rest;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Offers a server far more explained scans than it can do, and follows its memory. */
final class Overload {
  private static final int CLIENTS = 16;
  private static final int PERIODS = 9;
  private static final Duration PERIOD = Duration.ofSeconds(10);

  /** Keeps the clients from taking all the processors' time. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(8);

  private Overload() {}

  static void print(Subject server, Path app, Path recording)
      throws IOException, InterruptedException, ExecutionException {
    List<Wire> clients = new ArrayList<>();
    while (clients.size() < CLIENTS) {
      clients.add(server.connect());
    }
    for (int period = 1; period <= PERIODS; period++) {
      AtomicInteger accepted = new AtomicInteger();
      AtomicInteger refused = new AtomicInteger();
      double offered =
          Load.perSecond(
              CLIENTS,
              1,
              PERIOD,
              (thread, run) -> {
                Wire.Reply reply =
                    clients
                        .get(thread)
                        .scan("?wait=false&cache=false&explain=true", 0, app, recording);
                if (reply.status() != 202 && reply.status() != 429) {
                  throw new IOException(reply.body());
                }
                (reply.status() == 202 ? accepted : refused).incrementAndGet();
                LockSupport.parkNanos(PAUSE_NANOS);
              });
      System.out.printf(
          Locale.ROOT,
          "  after %3d s: %5.0f offered a second, %5.1f times those accepted; %d MB resident%n",
          period * PERIOD.toSeconds(),
          offered,
          1 + (double) refused.get() / accepted.get(),
          server.residentMegabytes());
    }
    for (Wire client : clients) {
      client.close();
    }
  }
}
