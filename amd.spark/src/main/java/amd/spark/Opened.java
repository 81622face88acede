package amd.spark;

import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspector;
import amd.api.sample.Label;
import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * A unit on this machine, with its inputs as the command line would find them. A lone local file is
 * read where it lies. Other local files are linked into a folder of their own, and remote ones are
 * copied there.
 */
final class Opened implements Iterator<Input>, Closeable {
  /** Far past the limit on an app, so that a stray disk image is not copied first. */
  private static final long MAX_COPY_BYTES = 16L << 30;

  private final Unit unit;
  private final Inspector inspector;
  private final Predicate<Input> wanted;
  private final String base;
  private final Optional<Scratch> scratch;
  private final Deque<Found> files = new ArrayDeque<>();

  /** Those of files that could not be fetched. Their app must not pass for whole. */
  private final List<Problem> lost = new ArrayList<>();

  private Stream<Input> stream = Stream.empty();
  private Iterator<Input> inputs;

  Opened(Unit unit, Inspector inspector, Predicate<Input> wanted, Configuration hadoop)
      throws IOException {
    this.unit = unit;
    this.inspector = inspector;
    this.wanted = wanted;
    Entry first = unit.files().get(0);
    base = Places.parent(first.group());
    scratch =
        unit.files().size() == 1 && Places.isLocal(base)
            ? Optional.empty()
            : Optional.of(new Scratch());
    List<Input> failed = new ArrayList<>();
    for (Entry file : unit.files()) {
      try {
        fetch(file, hadoop);
      } catch (IOException | InvalidPathException e) {
        Problem problem =
            e instanceof IOException known
                ? Problem.of(known)
                : new Problem(Problem.UNREADABLE, Places.UNFIT_NAME);
        failed.add(Input.unreadable(file.path(), Input.Kind.APP, problem));
        lost.add(problem.in(file.path()));
      }
    }
    scratch.ifPresent(folder -> files.addAll(inspector.find(folder.path())));
    inputs = failed.iterator();
  }

  private void fetch(Entry file, Configuration hadoop) throws IOException {
    if (!file.failure().isEmpty()) {
      throw new IOException(file.failure());
    }
    if (scratch.isEmpty()) {
      files.add(Found.alone(Path.of(file.path())));
      return;
    }
    Path place = scratch.get().place(file.path().substring(base.length()));
    if (Places.isLocal(base)) {
      Files.createSymbolicLink(place, Path.of(file.path()));
    } else if (file.bytes() > MAX_COPY_BYTES) {
      throw new ProblemException(
          Problem.LIMIT,
          "it is past the limit of " + (MAX_COPY_BYTES >> 30) + " GB on a file to be fetched");
    } else {
      org.apache.hadoop.fs.Path remote = new org.apache.hadoop.fs.Path(file.path());
      try (InputStream in = remote.getFileSystem(hadoop).open(remote)) {
        Files.copy(in, place);
      } catch (IOException e) {

        Files.deleteIfExists(place);
        throw e;
      }
    }
  }

  /** A text with the paths that the user knows in place of those of the copies. */
  String rename(String text) {
    return scratch.map(folder -> text.replace(folder.path() + File.separator, base)).orElse(text);
  }

  @Override
  public boolean hasNext() {
    while (!inputs.hasNext() && !files.isEmpty()) {
      Found found = files.remove();
      stream.close();
      stream = inspector.read(found).orElseGet(Stream::empty);
      inputs =
          stream
              .filter(wanted)
              .map(
                  input ->
                      input.withProblems(
                          Stream.concat(input.problems().stream(), lost.stream()).toList()))
              .iterator();
      String path = rename(found.file().toString());
      if (!inputs.hasNext()
          && unit.files().stream()
              .anyMatch(file -> file.type() == Entry.Type.NAMED_FILE && file.path().equals(path))) {
        inputs = List.of(Input.app(found.file())).iterator();
      }
    }
    return inputs.hasNext();
  }

  @Override
  public Input next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Input input = inputs.next();
    return Label.parse(unit.files().get(0).label())
        .map(label -> input.with(Label.class, label))
        .orElse(input);
  }

  @Override
  public void close() {
    stream.close();
    scratch.ifPresent(Scratch::close);
  }
}
