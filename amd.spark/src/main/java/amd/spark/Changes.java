package amd.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.substring_index;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.when;

import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/**
 * The verdicts that differ between two sets of reports. An app is the same if its hash and its path
 * are. Facts name no folder, so their rows match the file's name in any.
 */
final class Changes {
  private Changes() {}

  private static Column fileName(String side) {
    return substring_index(col(side + ".file"), "/", -1);
  }

  private static Column hasNoFolder(String side) {
    return col(side + ".file").equalTo(fileName(side));
  }

  /** A line of JSON for each, sorted by path. It is plain ASCII, as all our JSON is. */
  static Iterator<String> between(Results before, Results after) throws IOException {
    Column sameFolder =
        col("old.file")
            .equalTo(col("new.file"))
            .or(
                hasNoFolder("old")
                    .or(hasNoFolder("new"))
                    .and(col("old.package").eqNullSafe(col("new.package"))));
    Dataset<Row> pairs =
        before
            .reports()
            .as("old")
            .join(
                after.reports().as("new"),
                fileName("old")
                    .equalTo(fileName("new"))
                    .and(col("old.sha256").eqNullSafe(col("new.sha256")))
                    .and(sameFolder));
    if (pairs.isEmpty()) {
      throw new IOException("no app is in both " + before.name() + " and " + after.name());
    }
    Dataset<Row> changed =
        pairs
            .where(col("old.verdict").notEqual(col("new.verdict")))
            .select(
                when(hasNoFolder("new"), col("old.file")).otherwise(col("new.file")).as("file"),
                col("new.sha256"),
                col("new.package"),
                col("old.verdict").as("before"),
                col("new.verdict").as("after"),
                col("old.score").as("scoreBefore"),
                col("new.score").as("scoreAfter"))
            .distinct()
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
