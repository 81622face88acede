package amd.train.data;

import amd.api.sample.ApiCalls;
import amd.api.sample.Code;
import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Label;
import amd.api.sample.Manifest;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.stage.Stage;
import amd.model.feature.FeatureGroup;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rows from anything that a scan reads. An app with a problem gets a note, and a row with no facet.
 */
final class AppRows {
  private static final List<Class<?>> FACETS =
      List.of(Manifest.class, Code.class, ApiCalls.class, Packaging.class);
  private static final int MAX_NOTES = 10;

  private final Inspector inspector;
  private final Path source;
  private final Intake intake;
  private final Consumer<String> progress;

  private final AtomicInteger done = new AtomicInteger();

  /** Apps share most of their calls and trigrams, so each name is kept once. */
  private final Map<String, String> names = new ConcurrentHashMap<>();

  /** A file, with its label unless its records carry their own. */
  private record Listed(Found found, Optional<Label> label, boolean named, Tags tags) {}

  /** A row if the label is known, and a note if the app could not be read. */
  private record Outcome(Optional<Row> row, Optional<String> note) {}

  AppRows(Inspector inspector, Path source, Intake intake, Consumer<String> progress) {
    this.intake = intake;
    this.inspector = inspector;
    this.source = source;
    this.progress = progress;
  }

  Source fromFolder() throws IOException {
    List<Listed> files = new ArrayList<>();
    try (Stream<Path> listing = Files.list(source)) {
      for (Path folder : listing.filter(Files::isDirectory).sorted().toList()) {
        Optional<Label> label = Label.parse(String.valueOf(folder.getFileName()));
        if (label.isPresent()) {
          inspector
              .find(folder)
              .forEach(found -> files.add(new Listed(found, label, false, Tags.NONE)));
        }
      }
    }
    if (files.isEmpty()) {
      // As a job on Spark leaves them.
      inspector.find(source).stream()
          .filter(found -> found.file().toString().endsWith(".jsonl"))
          .forEach(found -> files.add(new Listed(found, Optional.empty(), false, Tags.NONE)));
    }
    if (files.isEmpty()) {
      throw new IOException(
          "a folder of data needs benign/ and malware/ in it, with apps, facts or recordings, or else .jsonl files of labelled facts");
    }
    return read(files, List.of());
  }

  Source fromFacts() {
    return read(
        List.of(new Listed(Found.alone(source), Optional.empty(), true, Tags.NONE)), List.of());
  }

  /** A path in the list is relative to the list's own folder. */
  Source fromList(Table table) throws IOException {
    List<Listed> files = new ArrayList<>();
    int column = table.pathColumn().orElseThrow();
    table.forEachRow(
        (cells, label) ->
            files.add(
                new Listed(
                    new Found(listedPath(cells, column), recordings(table, cells)),
                    Optional.of(label),
                    true,
                    table.tags(cells))));
    return read(files, table.notes());
  }

  private List<Path> recordings(Table table, CsvRecord cells) throws IOException {
    List<Path> recordings = new ArrayList<>();
    for (int i = 0; i < table.header().size(); i++) {
      if (table.header().get(i).equalsIgnoreCase("trace")
          && !Table.isMissing(Table.trim(cells.getField(i)))) {
        recordings.add(listedPath(cells, i));
      }
    }
    return recordings;
  }

  private Path listedPath(CsvRecord cells, int column) throws IOException {
    try {
      return source.resolveSibling(cells.getField(column).strip());
    } catch (InvalidPathException e) {
      throw new IOException(
          "line "
              + cells.getStartingLineNumber()
              + " has a path that no file can have: "
              + e.getReason(),
          e);
    }
  }

  private Source read(List<Listed> files, List<String> earlierNotes) {
    List<Outcome> outcomes =
        files.parallelStream().map(file -> read(file, files.size())).flatMap(List::stream).toList();
    List<Row> rows = outcomes.stream().flatMap(outcome -> outcome.row().stream()).toList();
    List<String> unread = outcomes.stream().flatMap(outcome -> outcome.note().stream()).toList();
    long unlabelled =
        outcomes.stream()
            .filter(outcome -> outcome.row().isEmpty() && outcome.note().isEmpty())
            .count();

    List<String> notes = new ArrayList<>(earlierNotes);
    notes.addAll(unread.subList(0, Math.min(MAX_NOTES, unread.size())));
    if (unread.size() > MAX_NOTES) {
      notes.add("could not read " + (unread.size() - MAX_NOTES) + " more");
    }
    if (unlabelled > 0) {
      notes.add(
          "left out " + unlabelled + " records whose \"label\" is neither benign nor malware");
    }
    long apps = rows.stream().filter(row -> row.input().kind() != Input.Kind.RECORDING).count();
    Set<FeatureGroup> observed = EnumSet.allOf(FeatureGroup.class);
    observed.removeIf(
        group ->
            2 * rows.stream().filter(row -> group.read(row.input(), (name, value) -> {})).count()
                < Math.max(1, apps));
    return new Source(
        source,
        rows,
        feature -> FeatureGroup.of(feature).filter(observed::contains).isPresent(),
        rows.stream().anyMatch(row -> row.input().facet(Trace.class).isPresent()),
        notes);
  }

  private List<Outcome> read(Listed listed, int total) {
    progress.accept(
        "reading " + source.getFileName() + ": file " + done.incrementAndGet() + " of " + total);
    try (Stream<Input> inputs =
        inspector
            .read(listed.found())
            .orElseGet(
                () ->
                    listed.named()
                        ? Stream.of(Input.app(listed.found().file()))
                        : Stream.empty())) {
      return inputs.map(input -> extract(input, listed)).toList();
    }
  }

  private Outcome extract(Input input, Listed listed) {
    try (Inspection sample = inspector.open(input)) {
      Map<Class<?>, Object> facets = intake.extract(sample);
      if (intake.wantsAny(Stage.SCREEN, Stage.STATIC, Stage.TREES)) {
        FACETS.forEach(type -> sample.facet(type).ifPresent(facet -> facets.put(type, facet)));
      }
      facets.replaceAll((type, facet) -> shareNames(facet));
      sample.facet(Trace.class).ifPresent(trace -> facets.put(Trace.class, inMemory(trace)));
      Input.Kind kind = input.kind() == Input.Kind.APP ? Input.Kind.FACTS : input.kind();
      Optional<Problem> problem = sample.problems().stream().findFirst();
      Input extracted =
          problem
              .map(first -> Input.unreadable(input.name(), input.kind(), first))
              .orElseGet(() -> new Input(input.name(), kind, Optional.empty(), facets, List.of()));
      return new Outcome(
          listed
              .label()
              .or(() -> sample.facet(Label.class))
              .map(label -> new Row(extracted, label.malware(), listed.tags())),
          problem.map(first -> "could not read " + input.name() + ": " + first.message()));
    }
  }

  /** Only the dynamic role needs the steps, which can fill the heap. */
  private Trace inMemory(Trace trace) {
    List<Step> steps = new ArrayList<>();
    if (intake.wantsAny(Stage.DYNAMIC)) {
      trace.forEachStep(steps::add);
    }
    return steps::forEach;
  }

  private Object shareNames(Object facet) {
    if (facet instanceof ApiCalls calls) {
      return new ApiCalls(calls.methods().stream().map(this::shared).collect(Collectors.toSet()));
    }
    if (facet instanceof Code code) {
      return new Code(
          code.measures(),
          code.opcodeTrigrams()
              .map(
                  counts ->
                      counts.entrySet().stream()
                          .collect(
                              Collectors.toMap(
                                  count -> shared(count.getKey()), Map.Entry::getValue))));
    }
    return facet;
  }

  private String shared(String name) {
    return names.computeIfAbsent(name, Function.identity());
  }
}
