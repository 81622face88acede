package amd.spark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RemoteIterator;

/** The entries of one folder, as they come, since a store may have millions in one. */
final class Listing {
  /** A split set has far fewer files. */
  private static final int MAX_SPLITS = 256;

  /** As Android, bundletool and the stores name them. */
  private static final Pattern SPLIT =
      Pattern.compile("(?i)(base|base-.*|split_.*|config\\..*)\\.apk");

  private final Entry folder;
  private Cursor cursor;

  private interface Cursor {
    Optional<Entry> next() throws IOException;
  }

  private Listing(Entry folder, Configuration hadoop) {
    this.folder = folder;
    cursor =
        () -> {
          cursor = Places.isLocal(folder.path()) ? openLocal() : openRemote(hadoop);
          return cursor.next();
        };
  }

  /**
   * The files of a small folder that may be a split set stay together, and their content decides.
   */
  static Iterator<Entry> of(Entry folder, Configuration hadoop) {
    Listing listing = new Listing(folder, hadoop);
    List<Entry> first = new ArrayList<>(listing.rest().limit(MAX_SPLITS + 1).toList());
    if (first.size() <= MAX_SPLITS
        && first.stream().anyMatch(entry -> SPLIT.matcher(Places.last(entry.path())).matches())) {
      first.replaceAll(entry -> entry.isFolder() ? entry : entry.inGroupOf(folder));
    }
    return Stream.concat(first.stream(), listing.rest()).iterator();
  }

  private Stream<Entry> rest() {
    return Stream.generate(this::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
  }

  /** A failure is the last entry. */
  private Optional<Entry> next() {
    Cursor ended = Optional::empty;
    try {
      Optional<Entry> entry = cursor.next();
      cursor = entry.isPresent() ? cursor : ended;
      return entry;
    } catch (IOException e) {
      cursor = ended;
      return Optional.of(folder.failed(e));
    }
  }

  private Cursor openRemote(Configuration hadoop) throws IOException {
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(folder.path());
    RemoteIterator<FileStatus> found = path.getFileSystem(hadoop).listStatusIterator(path);
    return () ->
        found.hasNext()
            ? Optional.of(Entry.of(found.next(), Entry.Type.FILE, folder.label()))
            : Optional.empty();
  }

  /**
   * Hadoop's own listing drops what it cannot look at without a word, and follows links in a loop.
   */
  @SuppressWarnings("StreamResourceLeak") // The cursor closes it at its end.
  private Cursor openLocal() throws IOException {
    Path here;
    try {
      here = Path.of(folder.path());
    } catch (InvalidPathException e) {
      throw new IOException(Places.UNFIT_NAME, e);
    }
    for (Path above = here.getParent(); above != null; above = above.getParent()) {
      if (Files.isSameFile(above, here)) {
        return Optional::empty;
      }
    }
    DirectoryStream<Path> stream = Files.newDirectoryStream(here);
    Iterator<Path> files = stream.iterator();
    return () -> {
      try {
        if (files.hasNext()) {
          return Optional.of(look(files.next()));
        }
      } catch (DirectoryIteratorException e) {
        stream.close();
        throw requireNonNull(e.getCause());
      }
      stream.close();
      return Optional.empty();
    };
  }

  private Entry look(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      return Entry.of(
          file.toString(),
          found.isDirectory() ? Entry.Type.FOLDER : Entry.Type.FILE,
          found.size(),
          found.lastModifiedTime().toMillis(),
          folder.label());
    } catch (IOException e) {
      return Entry.of(file.toString(), Entry.Type.FILE, 0, 0, folder.label()).failed(e);
    }
  }
}
