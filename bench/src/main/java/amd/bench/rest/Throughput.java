package amd.bench.rest;

import amd.api.sample.Input;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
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
import java.util.stream.Stream;

/** Scans in a second, embedded and over REST, in turns. The median of the turns counts. */
final class Throughput {
  private static final int TURNS = 5;
  private static final Duration WARM_UP = Duration.ofSeconds(3);

  /** A server has far more code for the JIT to compile. */
  private static final Duration SERVER_WARM_UP = Duration.ofSeconds(25);

  private static final Duration TURN = Duration.ofSeconds(1);
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Amd amd;
  private final Subject server;
  private final Wire[] clients = new Wire[2 * CORES];

  private record Way(String name, int threads, Load.Task task, List<Double> rates) {
    Way(String name, int threads, Load.Task task) {
      this(name, threads, task, new ArrayList<>());
    }

    double median() {
      return rates.stream().sorted().toList().get(rates.size() / 2);
    }
  }

  Throughput(Amd amd, Subject server) {
    this.amd = amd;
    this.server = server;
  }

  /** Plain scans, with what moving an app's bytes costs beside them. */
  void ofUploads(String title, List<Path> apps, UploadFloor floor)
      throws IOException, InterruptedException, ExecutionException {
    IntFunction<Path> app = run -> apps.get(run % apps.size());
    AtomicInteger stamps = new AtomicInteger();
    Way rest =
        new Way(
            "REST, each app new",
            clients.length,
            (thread, run) ->
                require(clients[thread].scan("", stamps.incrementAndGet(), app.apply(run))));
    rate(rest, apps.size(), SERVER_WARM_UP);
    print(
        title,
        apps.size(),
        new Way("embedded, from a path", CORES, (thread, run) -> require(amd.scan(app.apply(run)))),
        new Way(
            "embedded, from a stream",
            CORES,
            (thread, run) -> {
              try (InputStream in = Files.newInputStream(app.apply(run))) {
                require(amd.scan("upload", in));
              }
            }),
        new Way(
            "only receiving, hashing and storing it",
            clients.length,
            (thread, run) -> floor.upload(app.apply(run))),
        rest);
  }

  /** Takes requests of one kind, and the parameters that ask a server for the same. */
  void ofRequests(String title, String query, List<ScanRequest> requests)
      throws IOException, InterruptedException, ExecutionException {
    IntFunction<ScanRequest> request = run -> requests.get(run % requests.size());
    print(
        title,
        requests.size(),
        new Way("embedded", CORES, (thread, run) -> require(amd.scan(request.apply(run)))),
        new Way(
            "REST",
            clients.length,
            (thread, run) -> {
              Input input = request.apply(run).input();
              require(
                  clients[thread].scan(
                      "?cache=false" + query,
                      0,
                      Stream.concat(input.file().stream(), input.recordings().stream())
                          .toArray(Path[]::new)));
            }));
  }

  private void print(String title, int round, Way... ways)
      throws IOException, InterruptedException, ExecutionException {
    for (int turn = 0; turn <= TURNS; turn++) {
      for (Way way : ways) {
        double rate = rate(way, round, turn == 0 ? WARM_UP : TURN);
        if (turn > 0) {
          way.rates().add(rate);
        }
      }
    }
    System.out.println(title);
    for (Way way : ways) {
      System.out.printf(
          Locale.ROOT,
          "  %-46s %8.0f /s %7.2fx  (%.0f to %.0f)%n",
          way.name(),
          way.median(),
          way.median() / ways[0].median(),
          Collections.min(way.rates()),
          Collections.max(way.rates()));
    }
  }

  private double rate(Way way, int round, Duration time)
      throws IOException, InterruptedException, ExecutionException {
    // Or one way would pay for writing the uploads of the one before it.
    new ProcessBuilder("sync").start().waitFor();
    for (int i = 0; i < clients.length; i++) {
      clients[i] = server.connect();
    }
    double rate = Load.perSecond(way.threads(), round, time, way.task());
    for (Wire client : clients) {
      client.close();
    }
    return rate;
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
