package amd.api.sample;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.annotation.versioning.ProviderType;

/** Finds inputs, and opens them for extraction. The runtime provides it; it is thread-safe. */
@ProviderType
public interface Inspector {
  /**
   * The files that a path stands for: itself, or all that lie under a folder, sorted by name. A
   * folder whose files make one input, as splits do, stands for those. A recording that is named as
   * a file beside it, but for the ending, is listed with that file. What cannot be entered or does
   * not exist is listed too, so that reading it names the cause.
   */
  List<Found> find(Path path);

  /**
   * The inputs in one file, each with the file's recordings, or empty if it is plainly none of our
   * inputs. A file that cannot be read gives one input with a problem. The caller closes the
   * stream.
   */
  Optional<Stream<Input>> read(Found found);

  /** Opens an input, so that its facets are extracted as they are asked for. */
  Inspection open(Input input);
}
