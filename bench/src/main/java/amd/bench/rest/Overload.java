package amd.bench.rest;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Offers a server ten times the explained scans that it can do, and follows its memory. */
final class Overload {
  private static final int CLIENTS = 16;
  private static final int FACTOR = 10;
  private static final int PERIODS = 9;
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final String QUERY = "?cache=false&explain=true";

  private Overload() {}

  static void print(Subject server, Path app, Path recording)
      throws IOException, InterruptedException, ExecutionException {
    List<Wire> clients = new ArrayList<>();
    while (clients.size() < CLIENTS) {
      clients.add(server.connect());
    }
    Load.Task waiting = (thread, run) -> clients.get(thread).scan(QUERY, 0, app, recording).ok();
    Load.perSecond(CLIENTS, 1, PERIOD, waiting);
    double capacity = Load.perSecond(CLIENTS, 1, PERIOD, waiting);
    System.out.printf(
        Locale.ROOT,
        "  it can do %.0f a second; %d MB resident%n",
        capacity,
        server.residentMegabytes());
    for (int period = 1; period <= PERIODS; period++) {
      AtomicInteger accepted = new AtomicInteger();
      long start = System.nanoTime();
      double offered =
          Load.perSecond(
              CLIENTS,
              1,
              PERIOD,
              (thread, run) -> {
                LockSupport.parkNanos(
                    start + (long) (run * 1e9 / (FACTOR * capacity)) - System.nanoTime());
                Wire.Reply reply =
                    clients.get(thread).scan(QUERY + "&wait=false", 0, app, recording);
                if (reply.status() == 202) {
                  accepted.incrementAndGet();
                } else if (reply.status() != 429) {
                  throw new IOException(reply.body());
                }
              });
      System.out.printf(
          Locale.ROOT,
          "  after %2d s: %4.0f offered a second, %3d accepted; %d MB resident%n",
          period * PERIOD.toSeconds(),
          offered,
          accepted.get() / PERIOD.toSeconds(),
          server.residentMegabytes());
    }
    for (Wire client : clients) {
      client.close();
    }
  }
}
