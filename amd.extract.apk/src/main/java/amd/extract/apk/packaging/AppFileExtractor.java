package amd.extract.apk.packaging;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.extract.apk.limit.Allowances;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Opens an app's file, once for all facets. */
@Component
public final class AppFileExtractor implements Extractor<AppFile> {
  private final Allowances allowances;

  @Activate
  public AppFileExtractor(@Reference Allowances allowances) {
    this.allowances = allowances;
  }

  @Override
  public Class<AppFile> facet() {
    return AppFile.class;
  }

  @Override
  public Optional<AppFile> extract(Sample sample, Consumer<Problem> problems) throws IOException {
    Optional<Path> file = sample.file();
    return file.isPresent()
        ? Optional.of(AppFile.open(file.get(), allowances.open()))
        : Optional.empty();
  }
}
