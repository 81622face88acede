package amd.bench.rest;

import amd.embed.Amd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/**
 * Takes a part to run, the checkout, an empty folder, a path to scan, and perhaps a models folder.
 */
public final class RestSpeed {
  private RestSpeed() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException, SQLException {
    Path root = Path.of(args[1]);
    Path home = Path.of(args[2]);
    Path input = Path.of(args[3]);
    Path example = root.resolve("examples/lookalike/sms-trojan-lookalike.apk");
    List<String> serve =
        new ArrayList<>(
            List.of(
                root.resolve("amd").toString(), "serve", "--port", "0", "--home", home.toString()));
    switch (args[0]) {
      case "throughput" -> {
        Amd.Builder builder = Amd.builder();
        if (args.length > 4) {
          serve.addAll(List.of("--models", args[4]));
          builder.models(Path.of(args[4]));
        }
        try (Amd amd = builder.start();
            Subject server = new Subject(serve);
            Floor floor = new Floor(home.resolve("floor"));
            Stream<Path> files = Files.list(input)) {
          Throughput.print(
              amd,
              server,
              floor,
              files.filter(file -> file.toString().endsWith(".apk")).sorted().toList());
        }
      }
      case "overload" -> {
        try (Subject server = new Subject(serve)) {
          Overload.print(server, example, input);
        }
      }
      default -> {
        String report;
        try (Subject server = new Subject(serve);
            Wire client = server.connect()) {
          report = client.scan("", 0, example).ok();
        }
        LongHistory.fill(home);
        try (Subject server = new Subject(serve)) {
          LongHistory.print(server, report.replaceFirst("(?s).*?\"sha256\":\"(\\w+).*", "$1"));
        }
      }
    }
  }
}
