package amd.spark;

import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Paths as rows name them: a plain one on the machines' own file system, and otherwise a URI. */
final class Places {
  static final String UNFIT_NAME =
      "its name does not fit this machine's locale; set LC_ALL to C.UTF-8";

  private Places() {}

  /** What a user's path stands for, or an error that says it is not there. */
  static FileStatus status(String given, Configuration hadoop) throws IOException {
    Path path = new Path(given);
    try {
      return path.getFileSystem(hadoop).getFileStatus(path);
    } catch (FileNotFoundException e) {
      throw new IOException(given + ": no such file or folder", e);
    }
  }

  static String name(Path qualified) {
    return "file".equals(qualified.toUri().getScheme())
        ? qualified.toUri().getPath()
        : qualified.toString();
  }

  static boolean isLocal(String name) {
    return name.startsWith("/");
  }

  static String parent(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  static String last(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }
}
