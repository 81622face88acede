package amd.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;

/** Lists the files under some paths, one level of folders at a time, on the executors. */
final class Walk {
  private Walk() {}

  /** Leaves out the folder that the results go to. */
  static JavaRDD<Unit> units(
      JavaSparkContext spark,
      Broadcast<SerializableConfiguration> hadoop,
      List<String> paths,
      String out)
      throws IOException {
    List<Entry> named = new ArrayList<>();
    for (String path : paths) {
      named.add(
          Entry.of(Places.status(path, spark.hadoopConfiguration()), Entry.Type.NAMED_FILE, ""));
    }
    int tasks = Dealing.TASKS_PER_CORE * spark.defaultParallelism();
    JavaRDD<Entry> level = spark.parallelize(named, 1);
    JavaRDD<Entry> all = level;
    for (long folders = named.stream().filter(Entry::isFolder).count();
        folders > 0;
        folders = level.filter(Entry::isFolder).count()) {
      level =
          level
              .filter(entry -> entry.isFolder() && !entry.path().equals(out))
              .repartition((int) Math.min(folders, tasks))
              .flatMap(folder -> Listing.of(folder, hadoop.value().value()))
              .persist(StorageLevel.DISK_ONLY());
      all = all.union(level);
    }
    return all.filter(entry -> !entry.isFolder())
        .groupBy(Entry::group, tasks)
        .values()
        .map(Unit::of);
  }
}
