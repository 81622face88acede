package amd.api.sample;

import java.nio.file.Path;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One app, the facts stored about one, or a recording of one. A sample belongs to one thread at a
 * time.
 */
@ProviderType
public interface Sample {
  /** The name that reports give it: a path, or the {@code file} key of stored facts. */
  String name();

  /** The app's file. Stored facts have none. */
  Optional<Path> file();

  /** The facet of the given type, or empty if it was not observed or could not be read. */
  <F> Optional<F> facet(Class<F> type);
}
