package amd.bench.rest;

import amd.api.sample.Input;
import amd.api.scan.ScanRequest;
import amd.embed.Amd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/** Takes a part to run, the checkout, an empty folder, a folder of apps and an strace log. */
public final class RestSpeed {
  private RestSpeed() {}

  private static List<Path> apps(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".apk")).sorted().toList();
    }
  }

  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException, SQLException {
    Path root = Path.of(args[1]);
    Path home = Path.of(args[2]);
    Path log = Path.of(args[4]);
    Path example = root.resolve("examples/lookalike/sms-trojan-lookalike.apk");
    List<String> serve =
        List.of(root.resolve("amd").toString(), "serve", "--port", "0", "--home", home.toString());
    switch (args[0]) {
      case "throughput" -> {
        try (Amd amd = Amd.start();
            Subject server = new Subject(serve);
            UploadFloor floor = new UploadFloor(home.resolve("floor"))) {
          Throughput throughput = new Throughput(amd, server);
          List<Path> apps = apps(Path.of(args[3]));
          throughput.ofUploads("The example apps", apps(root.resolve("examples/apps")), floor);
          throughput.ofUploads("The apps", apps, floor);
          throughput.ofRequests(
              "The apps, no early exit",
              "&full=true",
              apps.stream().map(app -> new ScanRequest(Input.app(app), true)).toList());
          throughput.ofRequests(
              "The apps, explained",
              "&explain=true",
              apps.stream().map(app -> ScanRequest.of(app).explained(true)).toList());
          throughput.ofRequests(
              "An example app with the log",
              "",
              List.of(new ScanRequest(Input.app(example).withRecordings(List.of(log)), false)));
        }
      }
      case "overload" -> {
        try (Subject server = new Subject(serve)) {
          Overload.print(server, example, log);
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
