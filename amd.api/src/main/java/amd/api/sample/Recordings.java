package amd.api.sample;

import java.nio.file.Path;
import java.util.List;

/**
 * The files in which one run of an app was recorded. They come with an input, and an extractor
 * makes a {@link Trace} of them.
 */
public record Recordings(List<Path> files) {
  public Recordings {
    files = List.copyOf(files);
  }
}
