package amd.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of a command that works through files. */
final class BatchOptions {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders to walk.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many to work on at once (default: one for each core).")
  int threads = Runtime.getRuntime().availableProcessors();
}
