package amd.api.sample;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.annotation.versioning.ConsumerType;

/** Recognises one kind of file. Register it as a service; it is called from many threads. */
@ConsumerType
public interface InputReader {
  /**
   * The inputs in a regular file, or empty if the file is plainly not of this kind. The caller
   * closes the stream.
   */
  Optional<Stream<Input>> read(Path file) throws IOException;

  /**
   * The files directly in a folder that make one input together, if any do. {@link #read} then gets
   * the folder in their place.
   */
  default List<Path> members(Path folder) throws IOException {
    return List.of();
  }
}
