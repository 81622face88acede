package amd.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.md5;

import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;
import scala.Tuple2;

/** One run, on the driver: it finds what is left to do, and has the executors add the rows. */
final class Job {
  /** The work of one core between two commits, which is what a crash of the driver can lose. */
  private static final long ROUND_BYTES = 64L << 30;

  private final SparkSession session;
  private final JavaSparkContext spark;
  private final JobOptions options;
  private final Task task;
  private final Results results;

  /** What cannot be loaded stops the job here, before any task. */
  Job(SparkSession session, JobOptions options, Map<Setup.Part, String> named, Work work)
      throws IOException {
    this.session = session;
    this.options = options;
    spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    for (String path : options.paths) {
      Places.status(path, spark.hadoopConfiguration());
    }
    Setup setup = Setup.read(named, spark.hadoopConfiguration());
    results =
        Results.prepare(session, options.out, options.format, work, work.describe(setup.amd()));
    task =
        new Task(
            work,
            spark.broadcast(setup),
            spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())));
  }

  /** Returns a line that sums the results up. */
  String onFiles() throws IOException {
    JavaRDD<Unit> left = Walk.units(spark, task.hadoop(), options.paths, results.name());
    if (!results.isEmpty()) {
      left =
          left.keyBy(Unit::source)
              .subtractByKey(
                  results
                      .sources()
                      .javaRDD()
                      .mapToPair(row -> new Tuple2<>(row.getString(0), true)))
              .values();
    }
    left.persist(StorageLevel.DISK_ONLY());
    long cost = left.map(Unit::cost).fold(0L, Long::sum);
    int cores = spark.defaultParallelism();
    long rounds = cost == 0 ? 0 : 1 + cost / (ROUND_BYTES * cores);
    for (long i = 0; i < rounds; i++) {
      long round = i;
      JavaRDD<Unit> units =
          left.filter(
              unit ->
                  Math.floorMod(UUID.fromString(unit.source()).getLeastSignificantBits(), rounds)
                      == round);
      results.append(Dealing.deal(units, cost / rounds, cores).mapPartitions(task::onFiles));
    }
    return results.summary();
  }

  /** The same. A row's source is the hash of its facts. */
  String onStoredFacts() throws IOException {
    Dataset<Row> facts = Results.open(session, options.paths.get(0)).facts();
    for (String path : options.paths.subList(1, options.paths.size())) {
      facts = facts.union(Results.open(session, path).facts());
    }
    Dataset<Row> left =
        facts.select(md5(col(Work.Facts.NAME)).as(Results.SOURCE), col(Work.Facts.NAME));
    if (!results.isEmpty()) {
      left = left.join(results.sources(), Results.SOURCE, "left_anti");
    }
    results.append(left.javaRDD().mapPartitions(task::onFacts));
    return results.summary();
  }
}
