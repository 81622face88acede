package amd.spark;

import amd.api.sample.Problem;
import java.io.IOException;
import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;

/**
 * A file or a folder that a listing found.
 *
 * @param group the same for an app's files: its splits and its recordings
 * @param label the nearest folder on the way to it that is named as one, or nothing
 * @param failure why it could not be listed, or nothing
 */
record Entry(
    String path, Type type, long bytes, long modified, String group, String label, String failure)
    implements Serializable {
  /** A file that the user named gets a row, whatever it is. */
  enum Type {
    FOLDER,
    FILE,
    NAMED_FILE
  }

  /**
   * {@code app.apk}, {@code app.strace.gz} and {@code app.apk.pcap} all have the stem {@code app}.
   */
  private static final Pattern ENDINGS =
      Pattern.compile(
          "(?i)(?<=[^/])(\\.(apk|apks|xapk|apkm|aab|dex|zip|jsonl?|ndjson))?\\.[^./]+(\\.(gz|xz|bz2|zst|zip))?$");

  static Entry of(FileStatus status, Type ifFile, String label) {
    return of(
        Places.name(status.getPath()),
        status.isDirectory() ? Type.FOLDER : ifFile,
        status.getLen(),
        status.getModificationTime(),
        label);
  }

  static Entry of(String path, Type type, long bytes, long modified, String label) {
    String name = Places.last(path).toLowerCase(Locale.ROOT);
    boolean labels = type == Type.FOLDER && (name.equals("benign") || name.equals("malware"));
    return new Entry(
        path,
        type,
        bytes,
        modified,
        type == Type.FOLDER ? path : ENDINGS.matcher(path).replaceFirst(""),
        labels ? name : label,
        "");
  }

  boolean isFolder() {
    return type == Type.FOLDER;
  }

  Entry inGroupOf(Entry folder) {
    return new Entry(path, type, bytes, modified, folder.group, label, failure);
  }

  Entry failed(IOException cause) {
    return new Entry(path, Type.FILE, 0, 0, group, label, Problem.of(cause).message());
  }
}
