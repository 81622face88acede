package amd.train.data;

import static java.util.Objects.requireNonNull;

import amd.api.internal.Platform;
import amd.api.internal.SystemCalls;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads a {@code --data} path as whatever it is. */
public final class SourceReader {
  private final Inspector inspector;
  private final Platform platform;
  private final SystemCalls calls;

  public SourceReader(Inspector inspector, Platform platform, SystemCalls calls) {
    this.calls = calls;
    this.inspector = inspector;
    this.platform = platform;
  }

  /** Reads a source that has at least one row, or throws with the path and the cause. */
  public Source read(Path path, Intake intake, Consumer<String> progress) throws IOException {
    progress.accept("reading " + path.getFileName());
    try {
      Source source = dispatch(path, intake, progress);
      if (source.rows().isEmpty()) {
        throw new IOException(
            "it has no labelled row"
                + source.notes().stream().findFirst().map(note -> "; " + note).orElse(""));
      }
      return source;
    } catch (IOException e) {
      throw new IOException(path + ": " + Problem.of(e).message(), e);
    } catch (UncheckedIOException e) {
      throw new IOException(path + ": " + Problem.of(requireNonNull(e.getCause())).message(), e);
    }
  }

  private Source dispatch(Path path, Intake intake, Consumer<String> progress) throws IOException {
    AppRows apps = new AppRows(inspector, path, intake, progress);
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    Optional<Path> featureFiles = DrebinFiles.find(path);
    if (featureFiles.isPresent()) {
      return new DrebinFiles(featureFiles.get(), progress).read();
    }
    if (attributes.isDirectory()) {
      return apps.fromFolder();
    }
    if (!attributes.isRegularFile()) {
      throw new IOException("it is not a regular file, and data is read more than once");
    }
    if (path.toString()
        .toLowerCase(Locale.ROOT)
        .matches("(?s).*\\.(json|jsonl|ndjson)(\\.(gz|zip))?")) {
      return apps.fromFacts();
    }
    try (Table table = Table.open(path, intake.categories())) {
      return table.pathColumn().isPresent()
          ? apps.fromList(table)
          : withFacets(new FeatureTable(table, platform, calls).read(path, intake.kept()), intake);
    }
  }

  /** Adds what plugins make of a table's rows. */
  private Source withFacets(Source table, Intake intake) {
    if (intake.facets().isEmpty()) {
      return table;
    }
    List<Row> rows = new ArrayList<>();
    for (Row row : table.rows()) {
      try (Inspection sample = inspector.open(row.input())) {
        Map<Class<?>, Object> facets = intake.extract(sample);
        facets.putAll(row.input().facets());
        Input input =
            new Input(sample.name(), Input.Kind.FACTS, Optional.empty(), facets, sample.problems());
        rows.add(new Row(input, row.malware(), row.tags()));
      }
    }
    return new Source(table.path(), rows, table.observes(), table.recorded(), table.notes());
  }
}
