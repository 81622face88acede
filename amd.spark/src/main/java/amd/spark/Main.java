package amd.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.report.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What {@code spark-submit} runs. */
@Command(
    name = "amd.spark.jar",
    description = "Scans apps in bulk, on Apache Spark.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  private static final int FAILED = 2;

  private final Supplier<SparkSession> session;
  private final PrintWriter out;

  private Main(Supplier<SparkSession> session, PrintWriter out) {
    this.session = session;
    this.out = out;
  }

  public static void main(String[] args) {
    int status =
        run(
            Main::start,
            new PrintWriter(System.out, false, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args);
    SparkSession.getActiveSession().foreach(Main::stop);
    Setup.stop(); // The framework's threads would keep the driver alive.
    // On YARN, even an exit with 0 counts as a failure.
    if (status != 0) {
      System.exit(status);
    }
  }

  private static SparkSession start() {
    SparkConf conf =
        new SparkConf()
            .setIfMissing("spark.app.name", "amd")
            // Java reads file names in the locale's encoding, which is ASCII where none is set.
            .setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8")
            // Spark's Kryo cannot write records.
            .set("spark.serializer", JavaSerializer.class.getName());
    return SparkSession.builder().config(conf).getOrCreate();
  }

  private static boolean stop(SparkSession spark) {
    spark.stop();
    return true;
  }

  /** A job that ran has the status 0 whatever it found, or a cluster would run it again. */
  static int run(Supplier<SparkSession> session, PrintWriter out, PrintWriter err, String... args) {
    int status =
        new CommandLine(new Main(session, out))
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  boolean meantForUser =
                      failure instanceof IOException || failure instanceof IllegalArgumentException;
                  err.println(
                      "amd: "
                          + Terminal.plain(
                              meantForUser
                                  ? String.valueOf(failure.getMessage())
                                  : failure.toString()));
                  return FAILED;
                })
            .setExitCodeExceptionMapper(failure -> FAILED)
            .execute(args);
    out.flush();
    return status;
  }

  @Command(description = "Judges the apps, facts and recordings under some paths.")
  void scan(@Mixin JobOptions options, @Mixin ScanOptions how) throws IOException {
    out.println(new Job(session.get(), options, how.setup(options), how.work()).onFiles());
  }

  @Command(
      description =
          "Extracts each app's facts. Those under a folder named benign or malware get that label.")
  void facts(@Mixin JobOptions options) throws IOException {
    out.println(new Job(session.get(), options, options.setup(), new Work.Facts()).onFiles());
  }

  @Command(description = "Judges the facts that an earlier job stored, and reads no app.")
  void rescore(@Mixin JobOptions options, @Mixin ScanOptions how) throws IOException {
    out.println(new Job(session.get(), options, how.setup(options), how.work()).onStoredFacts());
  }

  @Command(
      description =
          "Prints a line of JSON for each app whose verdict differs between two folders of reports.")
  void changes(
      @Parameters(paramLabel = "BEFORE") String before,
      @Parameters(paramLabel = "AFTER") String after)
      throws IOException {
    Changes.between(Results.open(session.get(), before), Results.open(session.get(), after))
        .forEachRemaining(out::println);
  }
}
