package amd.spark;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;

/** Lists the files under some paths, one level of folders at a time, on the executors. */
final class Walk {
  /** A split set has far fewer files. */
  private static final int MAX_SPLITS = 256;

  /** As Android, bundletool and the stores name them. */
  private static final Pattern SPLIT =
      Pattern.compile("(?i)(base|base-.*|split_.*|config\\..*)\\.apk");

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
      FileStatus status = Places.status(path, hadoop.value().value());
      named.add(entry(status, Entry.Type.NAMED_FILE, ""));
    }
    int tasks = spark.defaultParallelism();
    JavaRDD<Entry> level = spark.parallelize(named, 1);
    JavaRDD<Entry> all = level;
    for (long folders = named.stream().filter(Walk::isFolder).count();
        folders > 0;
        folders = level.filter(Walk::isFolder).count()) {
      level =
          level
              .filter(entry -> isFolder(entry) && !entry.path().equals(out))
              .repartition((int) Math.min(folders, 4L * tasks))
              .flatMap(folder -> list(folder, hadoop.value().value()))
              .persist(StorageLevel.DISK_ONLY());
      all = all.union(level);
    }
    return all.filter(entry -> !isFolder(entry))
        .groupBy(Entry::group, 4 * tasks)
        .values()
        .map(Unit::of);
  }

  private static boolean isFolder(Entry entry) {
    return entry.type() == Entry.Type.FOLDER;
  }

  private static Entry entry(FileStatus status, Entry.Type ifFile, String label) {
    return Entry.of(
        Places.name(status.getPath()),
        status.isDirectory() ? Entry.Type.FOLDER : ifFile,
        status.getLen(),
        status.getModificationTime(),
        label);
  }

  /**
   * The files of a small folder that may be a split set stay together, and their content decides.
   */
  private static Iterator<Entry> list(Entry folder, Configuration hadoop) {
    List<Entry> entries = new ArrayList<>();
    try {
      if (Places.isLocal(folder.path())) {
        listLocal(folder, entries);
      } else {
        Path path = new Path(folder.path());
        for (RemoteIterator<FileStatus> found = path.getFileSystem(hadoop).listStatusIterator(path);
            found.hasNext(); ) {
          entries.add(entry(found.next(), Entry.Type.FILE, folder.label()));
        }
      }
    } catch (IOException e) {
      entries.add(folder.failed(e));
    }
    if (entries.size() <= MAX_SPLITS
        && entries.stream().anyMatch(entry -> SPLIT.matcher(Places.last(entry.path())).matches())) {
      entries.replaceAll(entry -> isFolder(entry) ? entry : entry.inGroupOf(folder));
    }
    return entries.iterator();
  }

  /**
   * Hadoop's own listing drops what it cannot look at without a word, and follows links in a loop.
   */
  private static void listLocal(Entry folder, List<Entry> entries) throws IOException {
    java.nio.file.Path here = Paths.get(folder.path());
    for (java.nio.file.Path above = here.getParent(); above != null; above = above.getParent()) {
      if (Files.isSameFile(above, here)) {
        return;
      }
    }
    try (DirectoryStream<java.nio.file.Path> files = Files.newDirectoryStream(here)) {
      for (java.nio.file.Path file : files) {
        try {
          BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
          entries.add(
              Entry.of(
                  file.toString(),
                  found.isDirectory() ? Entry.Type.FOLDER : Entry.Type.FILE,
                  found.size(),
                  found.lastModifiedTime().toMillis(),
                  folder.label()));
        } catch (IOException e) {
          entries.add(Entry.of(file.toString(), Entry.Type.FILE, 0, 0, folder.label()).failed(e));
        }
      }
    }
  }
}
