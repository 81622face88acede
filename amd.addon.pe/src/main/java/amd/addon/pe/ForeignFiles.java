package amd.addon.pe;

import amd.api.sample.Extractor;
import amd.api.sample.Foreign;
import amd.api.sample.Input;
import amd.api.sample.InputReader;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Lets files of some format be scanned. It ranks below the reader of apps, so that an app cannot
 * pass as one by starting like it.
 */
public abstract class ForeignFiles implements InputReader, Extractor<Foreign> {
  /** For a subclass's component. */
  public static final String RANK = "service.ranking:Integer=-2";

  private final Foreign format;

  protected ForeignFiles(Foreign format) {
    this.format = format;
  }

  /** Whether a regular file has the format. */
  protected abstract boolean isAt(Path file) throws IOException;

  @Override
  public final Optional<Stream<Input>> read(Path file) throws IOException {
    return isAt(file) ? Optional.of(Stream.of(Input.app(file))) : Optional.empty();
  }

  @Override
  public final Class<Foreign> facet() {
    return Foreign.class;
  }

  @Override
  public final Optional<Foreign> extract(Sample sample, Consumer<Problem> problems)
      throws IOException {
    Optional<Path> file = sample.file().filter(Files::isRegularFile);
    return file.isPresent() && isAt(file.get()) ? Optional.of(format) : Optional.empty();
  }
}
