package amd.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;

import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/**
 * The verdicts that differ between two sets of reports. An app is the same if its path and its hash
 * are.
 */
final class Changes {
  private Changes() {}

  /** A line of JSON for each, sorted by path. It is plain ASCII, as all our JSON is. */
  static Iterator<String> between(Results before, Results after) throws IOException {
    Dataset<Row> changed =
        before
            .reports()
            .as("old")
            .join(
                after.reports().as("new"),
                col("old.file")
                    .equalTo(col("new.file"))
                    .and(col("old.sha256").eqNullSafe(col("new.sha256"))))
            .where(col("old.verdict").notEqual(col("new.verdict")))
            .select(
                col("new.file"),
                col("new.sha256"),
                col("new.package"),
                col("old.verdict").as("before"),
                col("new.verdict").as("after"),
                col("old.score").as("scoreBefore"),
                col("new.score").as("scoreAfter"))
            .orderBy("file");
    return changed
        .select(
            to_json(
                struct(col("*")),
                Map.of("writeNonAsciiCharacterAsCodePoint", "true", "ignoreNullFields", "false")))
        .as(Encoders.STRING())
        .toLocalIterator();
  }
}
