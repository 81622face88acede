package amd.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * A parser, and inputs to start from. Jazzer runs the one that the property {@code amd.target}
 * names.
 */
public enum Target {
  /** ZIP, split sets and what is nested. */
  ARCHIVE(Parsers::app, Seeds::archives),
  /** Binary XML, {@code resources.arsc}, and a bundle's messages for both. */
  MANIFEST(bytes -> Parsers.app(Seeds.aroundResources(bytes)), Seeds::resources),
  DEX(Parsers::app, Seeds::code),
  STRACE(Parsers::recording, Seeds::logs),
  CAPTURE(Parsers::recording, Seeds::captures),
  /** Sandbox reports and facts. */
  JSON(
      bytes -> {
        Parsers.recording(bytes);
        Parsers.facts(bytes);
      },
      Seeds::documents),
  /** Tables and policies. */
  TEXT(
      bytes -> {
        Target.refusing(Parsers::policy, bytes);
        Parsers.table(bytes);
      },
      Seeds::texts),
  DREBIN(Parsers::drebin, Seeds::featureFiles),
  MODEL(Parsers::model, Seeds::models);

  private final Parser parser;
  private final Callable<List<byte[]>> seeds;

  private interface Parser {
    void parse(byte[] input) throws Exception;
  }

  Target(Parser parser, Callable<List<byte[]>> seeds) {
    this.parser = parser;
    this.seeds = seeds;
  }

  List<byte[]> seeds() throws Exception {
    return seeds.call();
  }

  void run(byte[] input) throws Exception {
    refusing(parser, input);
  }

  /** An {@link IOException} is how a parser says no, and anything else is a fault. */
  private static void refusing(Parser parser, byte[] input) throws Exception {
    try {
      parser.parse(input);
    } catch (IOException refusal) {
      assertThat(Problem.of(refusal).message()).isNotBlank();
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    valueOf(System.getProperty("amd.target")).run(input);
  }

  /** Writes the seeds to a folder. */
  public static void main(String[] args) throws Exception {
    for (byte[] seed : valueOf(System.getProperty("amd.target")).seeds()) {
      Files.write(Path.of(args[0], "seed-" + Arrays.hashCode(seed)), seed);
    }
  }
}
