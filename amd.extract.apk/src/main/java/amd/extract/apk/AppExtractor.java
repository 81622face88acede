package amd.extract.apk;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.extract.apk.packaging.AppFile;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An extractor that reads the app's file.
 *
 * @param <F> the facet that it makes
 */
public abstract class AppExtractor<F> implements Extractor<F> {
  private final Class<F> facet;

  protected AppExtractor(Class<F> facet) {
    this.facet = facet;
  }

  @Override
  public final Class<F> facet() {
    return facet;
  }

  @Override
  public final Optional<F> extract(Sample sample, Consumer<Problem> problems) throws IOException {
    Optional<AppFile> app = sample.facet(AppFile.class);
    return app.isPresent() ? read(app.get(), problems) : Optional.empty();
  }

  /** As {@link Extractor#extract}, for a file that did open. */
  protected abstract Optional<F> read(AppFile app, Consumer<Problem> problems) throws IOException;
}
