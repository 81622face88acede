package amd.api.sample;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** An open sample, which extracts each facet on first use and holds its file until it is closed. */
@ProviderType
public interface Inspection extends Sample, AutoCloseable {
  /** What could not be read, of all that was asked for so far. */
  List<Problem> problems();

  /**
   * Opens one of its {@link Nested} parts. When that is closed, its problems become this one's too.
   */
  Inspection open(Nested.Part part);

  @Override
  void close();
}
