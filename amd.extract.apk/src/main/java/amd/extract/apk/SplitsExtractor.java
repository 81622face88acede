package amd.extract.apk;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Splits;
import amd.extract.apk.packaging.AppFile;
import amd.extract.apk.packaging.Module;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/**
 * Hashes and verifies each APK of an app that came in an archive or a folder, for a policy's lists.
 */
@Component(service = Extractor.class)
public final class SplitsExtractor extends AppExtractor<Splits> {
  public SplitsExtractor() {
    super(Splits.class);
  }

  @Override
  protected Optional<Splits> read(AppFile app, Consumer<Problem> problems) throws IOException {
    List<Splits.Split> files = new ArrayList<>();
    for (Module apk : app.modules()) {
      if (!apk.name().isEmpty()) {
        files.add(
            new Splits.Split(
                apk.name(), apk.archive().bytes().sha256(), SignersExtractor.verify(apk)));
      }
    }
    return Optional.of(new Splits(files));
  }
}
