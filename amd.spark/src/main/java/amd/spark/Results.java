package amd.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.lit;

import amd.report.Terminal;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * A job's folder of rows. They are its only record of what is done, so nothing can disagree with
 * them. Spark keeps the file of one attempt at each task.
 */
final class Results {
  static final String SOURCE = "source";

  /** Spark and other readers pass over a name that starts so. */
  private static final String MARKER = "_amd.properties";

  private static final String VERSION = "1";

  private final SparkSession spark;
  private final FileSystem system;
  private final Path folder;
  private final Format format;
  private final Work work;

  /** How rows are stored. */
  enum Format {
    PARQUET,
    JSONL
  }

  private Results(SparkSession spark, Path folder, Format format, Work work) throws IOException {
    this.spark = spark;
    system = folder.getFileSystem(spark.sparkContext().hadoopConfiguration());
    this.folder = system.makeQualified(folder);
    this.format = format;
    this.work = work;
  }

  /** Makes a folder ready for more rows, unless those in it were made in another way. */
  static Results prepare(SparkSession spark, String path, Format format, Work work, String origin)
      throws IOException {
    Results results = new Results(spark, new Path(path), format, work);
    Properties wanted = new Properties();
    wanted.putAll(
        Map.of("version", VERSION, "rows", work.name(), "format", format.name(), "origin", origin));
    Optional<Properties> found = results.marker();
    if (found.isPresent() && !found.get().equals(wanted) && !results.isEmpty()) {
      throw new IOException(
          path
              + " holds "
              + describe(found.get())
              + ", and this job makes "
              + describe(wanted)
              + "; choose another --out");
    }
    if (found.isEmpty()
        && results.system.exists(results.folder)
        && results.system.listStatus(results.folder).length > 0) {
      throw new IOException(
          path + " is neither an empty folder nor one of our results; choose another --out");
    }
    if (!found.equals(Optional.of(wanted))) {
      try (OutputStream out = results.system.create(new Path(results.folder, MARKER))) {
        wanted.store(out, null);
      }
    }
    // Hadoop would commit the finished tasks of a driver that died along with ours.
    results.system.delete(new Path(results.folder, "_temporary"), true);
    results.nameLines();
    return results;
  }

  private static String describe(Properties marker) {
    return marker.getProperty("format", "").toLowerCase(Locale.ROOT)
        + " of "
        + marker.getProperty("rows")
        + " rows by "
        + marker.getProperty("origin");
  }

  /** Opens what a job wrote. */
  static Results open(SparkSession spark, String path) throws IOException {
    Properties marker =
        new Results(spark, new Path(path), Format.JSONL, new Work.Facts())
            .marker()
            .filter(found -> VERSION.equals(found.getProperty("version")))
            .orElseThrow(
                () -> new IOException(path + " is no folder that a job of this release wrote"));
    Work work =
        Work.Facts.NAME.equals(marker.getProperty("rows"))
            ? new Work.Facts()
            : new Work.Scan(false, false);
    return new Results(spark, new Path(path), Format.valueOf(marker.getProperty("format")), work);
  }

  private Optional<Properties> marker() throws IOException {
    try (InputStream in = system.open(new Path(folder, MARKER))) {
      Properties marker = new Properties();
      marker.load(in);
      return Optional.of(marker);
    } catch (FileNotFoundException none) {
      return Optional.empty();
    }
  }

  String name() {
    return Places.name(folder);
  }

  private FileStatus[] parts() throws IOException {
    return system.listStatus(folder, file -> file.getName().startsWith("part-"));
  }

  boolean isEmpty() throws IOException {
    return parts().length == 0;
  }

  void append(JavaRDD<Row> rows) throws IOException {
    Dataset<Row> table = spark.createDataFrame(rows, work.schema());
    if (format == Format.PARQUET) {
      table.write().mode(SaveMode.Append).parquet(folder.toString());
      return;
    }
    table
        .select(
            concat(
                lit("{\"" + SOURCE + "\":\""),
                col(SOURCE),
                lit("\","),
                col(work.name()).substr(2, Integer.MAX_VALUE)))
        .write()
        .mode(SaveMode.Append)
        .text(folder.toString());
    nameLines();
  }

  /** Spark can name a file of lines only {@code .txt}, and AMD knows facts by their ending. */
  private void nameLines() throws IOException {
    for (FileStatus part : parts()) {
      String name = part.getPath().getName();
      if (name.endsWith(".txt")
          && !system.rename(part.getPath(), new Path(folder, name.replaceFirst("txt$", "jsonl")))) {
        throw new IOException("cannot rename " + part.getPath());
      }
    }
  }

  /** Spark would take some characters of a folder's name for a pattern. */
  private Dataset<Row> rows() {
    String literal = folder.toString().replaceAll("[\\\\{}\\[\\]*?]", "\\\\$0");
    if (format == Format.PARQUET) {
      return spark.read().schema(work.schema()).parquet(literal);
    }
    return spark
        .read()
        .text(literal)
        .select(
            from_json(col("value"), StructType.fromDDL(SOURCE + " STRING, " + work.columns()))
                .as("row"),
            col("value").as(work.name()))
        .select("row.*", work.name());
  }

  Dataset<Row> sources() {
    return rows().select(SOURCE);
  }

  Dataset<Row> facts() throws IOException {
    return requiring(Work.Facts.NAME, "facts").select(Work.Facts.NAME);
  }

  Dataset<Row> reports() throws IOException {
    return requiring(Work.Scan.NAME, "scan or rescore");
  }

  private Dataset<Row> requiring(String rows, String command) throws IOException {
    if (!work.name().equals(rows)) {
      throw new IOException(
          name() + " holds " + work.name() + " rows; this needs those that " + command + " writes");
    }
    return rows();
  }

  /** It throws if there is no row, since that must not look like a clean result. */
  String summary() throws IOException {
    boolean judged = work instanceof Work.Scan;
    // Counted without a query plan, whose shuffle would take seconds to set up.
    Map<String, Long> counts =
        new TreeMap<>(
            rows()
                .select(judged ? col("verdict") : lit("facts"))
                .javaRDD()
                .map(row -> row.getString(0))
                .countByValue());
    if (counts.isEmpty()) {
      throw new IOException("found nothing to read");
    }
    return counts.entrySet().stream()
        .map(count -> count.getValue() + " " + count.getKey())
        .collect(Collectors.joining(", ", Terminal.plain(name()) + " holds ", ""));
  }
}
