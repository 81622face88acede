package amd.api.sample;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Makes one type of facet. Register it as a service; it is called from many threads, and at most
 * once for each sample. A facet that is {@link AutoCloseable} is closed with its sample.
 *
 * @param <F> the facet's type, which may be a vendor's own
 */
@ConsumerType
public interface Extractor<F> {
  /** The type that stages ask for. */
  Class<F> facet();

  /**
   * Makes the facet, or returns empty to leave the sample to the extractor of next lower rank.
   *
   * @param problems takes a problem for each part that could not be read, when the rest could
   * @throws IOException if nothing could be read; it becomes a problem in the report
   */
  Optional<F> extract(Sample sample, Consumer<Problem> problems) throws IOException;
}
