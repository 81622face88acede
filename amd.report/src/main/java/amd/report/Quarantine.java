package amd.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.api.sample.Input;
import amd.api.scan.Report;
import amd.api.scan.Verdict;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder that holds blocked apps out of harm's way. Each is {@code ID.held}, which only its owner
 * can read and nobody can run, beside {@code ID.properties}, which says how to put it back.
 */
public final class Quarantine {
  private static final String HELD = ".held";
  private static final String NOTE = ".properties";
  private static final Pattern ID = Pattern.compile("[0-9a-f]{16}");

  private final Path folder;

  /**
   * An app in quarantine.
   *
   * @param file where it was, or the name under which it was uploaded
   * @param permissions what its file had, as in {@code rw-r--r--}
   */
  public record Held(
      String id, Instant time, String file, String sha256, String reason, String permissions) {}

  /** Takes the folder, which is made if it is missing. */
  public Quarantine(Path folder) throws IOException {
    this.folder = PrivateFiles.folder(folder).toRealPath();
  }

  /** Whether a report is one that puts an app's file in quarantine. */
  public static boolean isDue(Report report) {
    return report.verdict() == Verdict.BLOCK && report.input() == Input.Kind.APP;
  }

  /**
   * Moves an app's file in, or the one that a link points to, or each APK of a folder of splits. A
   * file that is here already stays.
   */
  public void take(Path app, Report report) throws IOException {
    try (Stream<Path> files =
        Files.isDirectory(app)
            ? Files.list(app).filter(file -> file.toString().matches("(?is).*\\.apk"))
            : Stream.of(app)) {
      for (Path each : files.toList()) {
        Path file = each.toRealPath();
        if (!file.startsWith(folder)) {
          hold(
              file.toString(),
              report,
              PrivateFiles.permissions(file),
              held -> Files.move(file, held, StandardCopyOption.REPLACE_EXISTING));
        }
      }
    }
  }

  /** Keeps a copy of an upload, under the name that its report gives it, and returns its id. */
  public String keep(Path upload, Report report) throws IOException {
    return hold(
        report.file(),
        report,
        "",
        held -> Files.copy(upload, held, StandardCopyOption.REPLACE_EXISTING));
  }

  private interface Transfer {
    void to(Path held) throws IOException;
  }

  /** The note comes first, so that no file is ever here without its way back. */
  private synchronized String hold(
      String origin, Report report, String permissions, Transfer transfer) throws IOException {
    PrivateFiles.folder(folder);
    // A folder has no hash, so the time keeps its files apart from any that were there before.
    String sha256 = report.sha256().orElse("");
    String key = report.sha256().orElseGet(() -> Instant.now().toString());
    String id =
        HexFormat.of()
            .toHexDigits(
                UUID.nameUUIDFromBytes((key + origin).getBytes(UTF_8)).getMostSignificantBits());
    Properties note = new Properties();
    note.setProperty("time", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    note.setProperty("file", origin);
    note.setProperty("sha256", sha256);
    note.setProperty(
        "reason", Reasons.sentence(report.verdict(), report.score(), Reasons.line(report)));
    note.setProperty("permissions", permissions);
    StringWriter text = new StringWriter();
    note.store(text, null);
    PrivateFiles.write(folder.resolve(id + NOTE), text.toString().getBytes(UTF_8));
    transfer.to(folder.resolve(id + HELD));
    PrivateFiles.setPermissions(folder.resolve(id + HELD), "rw-------");
    return id;
  }

  /** All that it holds, the newest first. */
  public synchronized List<Held> list() throws IOException {
    List<Held> all = new ArrayList<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(PrivateFiles.folder(folder), "*" + HELD)) {
      for (Path file : files) {
        find(String.valueOf(file.getFileName()).replace(HELD, "")).ifPresent(all::add);
      }
    }
    all.sort(Comparator.comparing(Held::time).reversed().thenComparing(Held::id));
    return all;
  }

  /** The app with an id, if it is here. */
  public Optional<Held> find(String id) throws IOException {
    if (!ID.matcher(id).matches() || Files.notExists(folder.resolve(id + HELD))) {
      return Optional.empty();
    }
    Path file = folder.resolve(id + NOTE);
    try (Reader in = Files.newBufferedReader(file)) {
      Properties note = new Properties();
      note.load(in);
      UnaryOperator<String> value =
          key -> requireNonNull(note.getProperty(key), "it has no " + key);
      return Optional.of(
          new Held(
              id,
              Instant.parse(value.apply("time")),
              value.apply("file"),
              value.apply("sha256"),
              value.apply("reason"),
              value.apply("permissions")));
    } catch (RuntimeException e) {
      throw new IOException(file + " is damaged: " + e.getMessage(), e);
    }
  }

  /** Where an app's bytes are. */
  public Path content(Held held) {
    return folder.resolve(held.id() + HELD);
  }

  /** Puts an app back where it was taken from. It never overwrites a file. */
  public synchronized void restore(Held held) throws IOException {
    if (held.permissions().isEmpty()) {
      throw new IOException(
          held.id() + " was uploaded to a server, so it has no place here; copy " + content(held));
    }
    Path origin = Path.of(held.file());
    Files.createDirectories(requireNonNull(origin.getParent()));
    try {
      Files.move(content(held), origin);
    } catch (FileAlreadyExistsException e) {
      throw new IOException("another file is at " + origin + " now; move it away first", e);
    }
    PrivateFiles.setPermissions(origin, held.permissions());
    discard(held);
  }

  /** Deletes an app for good. */
  public synchronized void discard(Held held) throws IOException {
    Files.deleteIfExists(content(held));
    Files.deleteIfExists(folder.resolve(held.id() + NOTE));
  }

  /** What it holds, for people. */
  public String table() throws IOException {
    Grid grid = new Grid("ID", "TIME", "FILE", "REASON");
    list().forEach(held -> grid.add(held.id(), held.time().toString(), held.file(), held.reason()));
    return grid.toString();
  }
}
