package amd.runtime.serve;

import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.InputReader;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Problem;
import amd.runtime.inspect.Companions;
import amd.runtime.inspect.FolderWalk;
import amd.runtime.lease.Lease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The inspector, over the reader and extractor services of the moment. */
@Component
public final class ServiceInspector implements Inspector {
  private final Registry registry;

  @Activate
  public ServiceInspector(@Reference Registry registry) {
    this.registry = registry;
  }

  @Override
  public List<Found> find(Path path) {
    try (Lease<Services> lease = registry.lease()) {
      List<InputReader> readers = lease.get().stable().readers();
      return Companions.pair(
          FolderWalk.files(path, folder -> members(folder, readers)), this::content);
    }
  }

  private static List<Path> members(Path folder, List<InputReader> readers) {
    return readers.stream()
        .map(reader -> members(folder, reader))
        .filter(files -> !files.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** If that fails, each file is read on its own, and says what is wrong with it. */
  private static List<Path> members(Path folder, InputReader reader) {
    try {
      return reader.members(folder);
    } catch (IOException | RuntimeException | Error e) {
      return List.of();
    }
  }

  private Companions.Content content(Path file) {
    if (!Files.isRegularFile(file) && !Files.isDirectory(file)) {
      return Companions.Content.RECORDING;
    }
    try (Stream<Input> inputs = read(Found.alone(file)).orElseGet(Stream::empty)) {
      List<Input> first = inputs.limit(2).toList();
      if (first.size() != 1) {
        return Companions.Content.OTHER;
      }
      Input input = first.get(0);
      return input.kind() == Input.Kind.RECORDING
              || (input.facets().isEmpty() && !input.problems().isEmpty())
          ? Companions.Content.RECORDING
          : Companions.Content.ONE_APP;
    }
  }

  @Override
  public Optional<Stream<Input>> read(Found found) {
    Lease<Services> lease = registry.lease();
    Optional<Stream<Input>> inputs = read(found.file(), lease.get().stable().readers());
    if (inputs.isEmpty()) {
      lease.close();
    }
    return inputs.map(
        stream ->
            stream.map(input -> input.withRecordings(found.recordings())).onClose(lease::close));
  }

  private static Optional<Stream<Input>> read(Path file, List<InputReader> readers) {
    Problem problem;
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (attributes.isDirectory()) {
        return readers.stream()
            .filter(reader -> !members(file, reader).isEmpty())
            .findFirst()
            .orElseThrow(() -> new IOException("the folder cannot be listed"))
            .read(file);
      }
      // Opening a named pipe or a device could block for ever.
      for (InputReader reader : attributes.isRegularFile() ? readers : List.<InputReader>of()) {
        Optional<Stream<Input>> inputs = reader.read(file);
        if (inputs.isPresent()) {
          return inputs;
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      problem = Problem.of(e);
    } catch (RuntimeException | Error e) {
      problem = new Problem(Problem.UNREADABLE, "it could not be read: " + e);
    }
    return Optional.of(Stream.of(Input.unreadable(file.toString(), Input.Kind.APP, problem)));
  }

  @Override
  public Inspection open(Input input) {
    Lease<Services> lease = registry.lease();
    return lease.get().stable().open(input, lease::close);
  }
}
