package amd.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import amd.tools.fixture.App;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jobs on a real Spark, in local mode. */
class JobTest {
  private static final Path ROOT = Path.of(System.getProperty("amd.root"));

  @TempDir static Path folder;
  private static Path store;
  private static SparkSession spark;

  /** Stands for a store whose files must be fetched. */
  public static final class Remote extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("remote:///");
    }
  }

  private record Run(int status, String out, String err) {}

  @BeforeAll
  static void start() throws IOException {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "OFF")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.hadoop.fs.remote.impl", Remote.class.getName())
            .getOrCreate();
    store = folder.resolve("store");
    Path benign = Files.createDirectories(store.resolve("benign"));
    Path splits = Files.createDirectories(benign.resolve("com.example.split"));
    Path malware = Files.createDirectories(store.resolve("malware"));
    Files.copy(ROOT.resolve("examples/apps/notes.apk"), benign.resolve("com.example.notes.apk"));
    Files.writeString(benign.resolve("com.example.notes.strace"), "getpid() = 7\n");
    Files.writeString(benign.resolve("readme.txt"), "no input");
    new App("com.example.split").permissions("INTERNET").writeTo(splits.resolve("base.apk"));
    new App("com.example.split").split("config.de").writeTo(splits.resolve("split_config.de.apk"));
    Files.copy(
        ROOT.resolve("examples/lookalike/sms-trojan-lookalike.apk"), malware.resolve("a [1].apk"));
    Files.writeString(malware.resolve("broken.apk"), "PK\3\4");
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static Run run(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            () -> spark,
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Run(status, out.toString(), err.toString());
  }

  private static List<String> lines(Path results) throws IOException {
    try (Stream<Path> files = Files.list(results)) {
      List<String> lines = new ArrayList<>();
      for (Path file : files.filter(file -> file.toString().endsWith(".jsonl")).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
      return lines;
    }
  }

  private static List<String> comparable(Stream<String> reports) {
    return reports
        .map(line -> line.replaceAll("\"source\":\"[^\"]*\",|\"micros\":\\d+|remote:", ""))
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "remote:"})
  void theReportsAreThoseOfTheCommandLine(String scheme, @TempDir Path out) throws Exception {
    Process scan =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Damd.bundles=" + ROOT.resolve("launch/target/export/scan"),
                "-jar",
                ROOT.resolve("launch/target/launch.jar").toString(),
                "scan",
                "--format",
                "jsonl",
                store.toString())
            .start();

    Run run = run("scan", scheme + store, "--out", out, "--format", "jsonl");

    assertThat(run.err()).isEmpty();
    assertThat(comparable(lines(out).stream()))
        .hasSize(4)
        .isEqualTo(comparable(scan.inputReader(UTF_8).lines()));
  }

  @Test
  void aRerunDoesOnlyWhatIsNewAndRefusesAnotherPipeline(@TempDir Path other) throws IOException {
    Path apps = Files.createDirectory(other.resolve("apps"));
    Path out = apps.resolve("out [1]");
    Files.copy(ROOT.resolve("examples/apps/notes.apk"), apps.resolve("a.apk"));
    Files.createSymbolicLink(apps.resolve("loop"), apps);
    assertThat(run("scan", apps, apps.resolve("a.apk"), "--out", out).out())
        .endsWith("holds 1 allow\n");
    Files.copy(ROOT.resolve("examples/apps/notes.apk"), apps.resolve("b.apk"));

    assertThat(run("scan", apps, "--out", out).out()).endsWith("holds 2 allow\n");
    assertThat(
            run(
                    "scan",
                    apps,
                    "--out",
                    out,
                    "--policy",
                    Files.writeString(other.resolve("policy"), "review 0.6"))
                .err())
        .contains("choose another --out");
    assertThat(run("scan", apps, "--out", other.resolve("new"), "--models", apps))
        .isEqualTo(new Run(2, "", "amd: " + apps + " has no model in it\n"));
  }

  @Test
  void storedFactsAreRescoredAndTheChangesAreListed(@TempDir Path out) throws IOException {
    Path strict = Files.writeString(out.resolve("policy.txt"), "block 0.7");
    run("facts", store, "--out", out.resolve("facts"), "--format", "jsonl");
    run("rescore", out.resolve("facts"), "--out", out.resolve("before"));

    Run rescored =
        run(
            "rescore",
            out.resolve("facts"),
            "--out",
            out.resolve("after"),
            "--policy",
            strict,
            "--models",
            ROOT.resolve("models"));

    assertThat(rescored.out()).endsWith("holds 2 allow, 1 block, 1 unknown\n");
    assertThat(run("changes", out.resolve("before"), out.resolve("after")).out().lines())
        .singleElement()
        .asString()
        .contains("a [1].apk", "\"before\":\"review\",\"after\":\"block\"");
    run("scan", store.resolve("malware"), "--out", out.resolve("apps"));
    assertThat(run("changes", out.resolve("apps"), out.resolve("after")).out().lines())
        .singleElement()
        .asString()
        .contains("malware/a [1].apk", "\"before\":\"review\",\"after\":\"block\"");
    run("scan", ROOT.resolve("examples/apps/weather.apk"), "--out", out.resolve("other"));
    assertThat(run("changes", out.resolve("other"), out.resolve("after")).err())
        .contains("no app is in both");
    assertThat(lines(out.resolve("facts")))
        .filteredOn(line -> line.contains("\"label\":\"benign\""))
        .hasSize(2);
  }

  @Test
  void aLargeFolderIsListedWholeAndALinkToNothingIsNotDropped(@TempDir Path large)
      throws IOException {
    for (int i = 0; i < 300; i++) {
      Files.createSymbolicLink(large.resolve("base-" + i + ".apk"), large.resolve("gone"));
    }
    List<Entry> entries = new ArrayList<>();

    Listing.of(Entry.of(large.toString(), Entry.Type.FOLDER, 0, 0, ""), null)
        .forEachRemaining(entries::add);

    assertThat(entries).extracting(Entry::group).hasSize(300).doesNotHaveDuplicates();
    assertThat(entries).allMatch(entry -> entry.failure().equals("no such file or folder"));
  }

  @Property
  void largeUnitsAreSpreadEvenly(
      @ForAll @Size(min = 1, max = 40) List<@IntRange(min = 1, max = 100) Integer> sizes) {
    Map<String, Long> costs = new HashMap<>();
    sizes.forEach(size -> costs.put("unit" + costs.size(), (long) size));
    Dealing dealing = new Dealing(4, costs);

    long[] loads = new long[4];
    costs.forEach((source, cost) -> loads[dealing.getPartition(source)] += cost);

    LongSummaryStatistics spread = Arrays.stream(loads).summaryStatistics();
    assertThat(spread.getMax() - spread.getMin()).isLessThanOrEqualTo(Collections.max(sizes));
  }
}
