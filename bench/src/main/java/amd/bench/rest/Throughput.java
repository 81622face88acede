package amd.bench.rest;

import amd.api.scan.Report;
import amd.embed.Amd;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/**
 * Apps in a second through each interface, in turns, with the same models. The median of the turns
 * counts.
 */
final class Throughput {
  private static final int TURNS = 5;
  private static final Duration WARM_UP = Duration.ofSeconds(12);
  private static final Duration TURN = Duration.ofSeconds(3);
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private Throughput() {}

  private record Way(String name, int threads, Load.Task task, List<Double> rates) {
    Way(String name, int threads, Load.Task task) {
      this(name, threads, task, new ArrayList<>());
    }

    double median() {
      return rates.stream().sorted().toList().get(rates.size() / 2);
    }
  }

  static void print(Amd amd, Subject server, Floor floor, List<Path> apps)
      throws IOException, InterruptedException, ExecutionException {
    IntFunction<Path> app = run -> apps.get(run % apps.size());
    Wire[] clients = new Wire[2 * CORES];
    AtomicInteger stamps = new AtomicInteger();
    List<Way> ways =
        List.of(
            new Way(
                "embedded, from a path", CORES, (thread, run) -> require(amd.scan(app.apply(run)))),
            new Way(
                "embedded, from a stream",
                CORES,
                (thread, run) -> {
                  try (InputStream in = Files.newInputStream(app.apply(run))) {
                    require(amd.scan("upload", in));
                  }
                }),
            new Way(
                "only keeping an upload",
                clients.length,
                (thread, run) -> floor.upload(app.apply(run))),
            new Way(
                "REST, the same apps",
                clients.length,
                (thread, run) -> require(clients[thread].scan("?cache=false", 0, app.apply(run)))),
            new Way(
                "REST, each app new",
                clients.length,
                (thread, run) ->
                    require(clients[thread].scan("", stamps.incrementAndGet(), app.apply(run)))));
    for (int turn = 0; turn <= TURNS; turn++) {
      for (Way way : ways) {
        // Or one way would pay for writing the uploads of the one before it.
        new ProcessBuilder("sync").start().waitFor();
        for (int i = 0; i < clients.length; i++) {
          clients[i] = server.connect();
        }
        double rate =
            Load.perSecond(way.threads(), apps.size(), turn == 0 ? WARM_UP : TURN, way.task());
        if (turn > 0) {
          way.rates().add(rate);
        }
        for (Wire client : clients) {
          client.close();
        }
      }
    }
    for (Way way : ways) {
      System.out.printf(
          Locale.ROOT,
          "  %-26s %7.0f apps/s (%.0f to %.0f) %4.0f%% of a path's, %4.0f%% of a stream's%n",
          way.name(),
          way.median(),
          Collections.min(way.rates()),
          Collections.max(way.rates()),
          100 * way.median() / ways.get(0).median(),
          100 * way.median() / ways.get(1).median());
    }
  }

  private static void require(Wire.Reply reply) throws IOException {
    if (!reply.ok().contains("\"problems\":[]") || !reply.body().contains("\"cached\":false")) {
      throw new IOException(reply.body());
    }
  }

  private static void require(Report report) throws IOException {
    if (!report.problems().isEmpty()) {
      throw new IOException(report.file() + ": " + report.problems());
    }
  }
}
