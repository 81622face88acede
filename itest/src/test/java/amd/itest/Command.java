package amd.itest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A finished run of the real program, in its own process. */
record Command(int status, String out, String err) {

  /** A short life needs no second compiler, which would only take the tests' time. */
  static final List<String> QUICK = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Path LAUNCHER = Checkout.ROOT.resolve("launch/target/launch.jar");
  private static final String MAIN = "amd.launch.Main";

  /**
   * As the start script does, it puts the scanner on the class path, and archives its classes once.
   */
  private static final class Scanner {
    static final List<String> OPTIONS = archive();

    private static List<String> archive() {
      String classPath =
          LAUNCHER + File.pathSeparator + Checkout.export("scan") + File.separator + "*";
      Path classes = Checkout.ROOT.resolve("itest/target/classes.jsa");
      try {
        of(
            new ProcessBuilder(
                JAVA,
                "-cp",
                classPath,
                "-Damd.bundles=" + Checkout.export("scan"),
                "-XX:ArchiveClassesAtExit=" + classes,
                MAIN,
                "scan",
                "--full",
                "--format",
                "jsonl",
                Checkout.NOTES.toString()));
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
      return List.of("-cp", classPath, "-XX:SharedArchiveFile=" + classes, "-Xlog:disable");
    }
  }

  static Command run(Object... args) throws IOException, InterruptedException {
    return runWith(List.of(), args);
  }

  static ProcessBuilder builder(List<String> jvmOptions, Object... args) {
    String run =
        switch (args.length == 0 ? "" : args[0].toString()) {
          case "train", "evaluate", "export" -> "train";
          case "serve" -> "serve";
          default -> "scan";
        };
    List<String> command = new ArrayList<>(List.of(JAVA, "-Damd.bundles=" + Checkout.export(run)));
    command.addAll(QUICK);
    command.addAll(jvmOptions);
    command.addAll(run.equals("scan") ? Scanner.OPTIONS : List.of("-cp", LAUNCHER.toString()));
    command.add(MAIN);
    Stream.of(args).map(Object::toString).forEach(command::add);
    return new ProcessBuilder(command);
  }

  static Command runWith(List<String> jvmOptions, Object... args)
      throws IOException, InterruptedException {
    return of(builder(jvmOptions, args));
  }

  static Command of(ProcessBuilder builder) throws IOException, InterruptedException {
    Path err = Files.createTempFile("amd-test", ".txt");
    try {
      Process process = builder.redirectError(err.toFile()).start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Command(process.waitFor(), out, Files.readString(err));
    } finally {
      Files.delete(err);
    }
  }

  /** The first value of a key on each line of JSON, without any quotes. */
  List<String> values(String key) {
    Pattern value = Pattern.compile("\"" + key + "\":(?:\"([^\"]*)\"|([^,}]*))");
    return out.lines()
        .map(value::matcher)
        .filter(Matcher::find)
        .map(found -> found.group(found.group(1) == null ? 2 : 1))
        .toList();
  }
}
