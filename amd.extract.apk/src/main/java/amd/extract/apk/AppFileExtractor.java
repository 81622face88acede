package amd.extract.apk;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Opens an app's file, once for all facets. */
@Component
public final class AppFileExtractor implements Extractor<AppFile> {
  @Override
  public Class<AppFile> facet() {
    return AppFile.class;
  }

  @Override
  public Optional<AppFile> extract(Sample sample, Consumer<Problem> problems) throws IOException {
    Optional<Path> file = sample.file();
    return file.isPresent() ? Optional.of(AppFile.open(file.get())) : Optional.empty();
  }
}
