package amd.spark;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.embed.Amd;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterators;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** What an executor does with its share of a job. It holds one input at a time. */
record Task(Work work, Broadcast<Setup> setup, Broadcast<SerializableConfiguration> hadoop)
    implements Serializable {
  Iterator<Row> onFiles(Iterator<Unit> units) throws IOException {
    Rows rows = new Rows(setup.value().amd(), units);
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) context -> rows.close());
    return rows;
  }

  /** Takes rows of a source and a line of facts, which the reader of facts gets as a file. */
  Iterator<Row> onFacts(Iterator<Row> stored) throws IOException {
    Amd amd = setup.value().amd();
    Scratch scratch = new Scratch();
    TaskContext.get()
        .addTaskCompletionListener((TaskCompletionListener) context -> scratch.close());
    Path file = scratch.place("facts.jsonl");
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(stored, 0), false)
        .flatMap(facts -> judge(amd, facts.getString(0), facts.getString(1), file).stream())
        .iterator();
  }

  private List<Row> judge(Amd amd, String source, String facts, Path file) {
    try {
      // A new file each time, since ext4 writes one that was truncated to the disk.
      Files.deleteIfExists(file);
      Files.writeString(file, facts);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try (Stream<Input> inputs =
        amd.inspector().read(Found.alone(file)).orElseGet(() -> Stream.of(Input.app(file)))) {
      return inputs
          .map(input -> work.row(amd, source, input, text -> text.replace(file.toString(), source)))
          .toList();
    }
  }

  private final class Rows implements Iterator<Row> {
    private final Amd amd;
    private final Iterator<Unit> units;
    private String source = "";
    private @Nullable Opened opened;

    Rows(Amd amd, Iterator<Unit> units) {
      this.amd = amd;
      this.units = units;
    }

    @Override
    public boolean hasNext() {
      while ((opened == null || !opened.hasNext()) && units.hasNext()) {
        close();
        Unit unit = units.next();
        source = unit.source();
        try {
          opened = new Opened(unit, amd.inspector(), work::takes, hadoop.value().value());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return opened != null && opened.hasNext();
    }

    @Override
    public Row next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      Opened unit = requireNonNull(opened);
      Row row = work.row(amd, source, unit.next(), unit::rename);
      // The scan would say unknown, and the row would keep any later job from trying again.
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("the task was interrupted");
      }
      return row;
    }

    void close() {
      if (opened != null) {
        opened.close();
        opened = null;
      }
    }
  }
}
