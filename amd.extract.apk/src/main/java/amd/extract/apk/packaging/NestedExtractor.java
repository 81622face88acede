package amd.extract.apk.packaging;

import amd.api.sample.Extractor;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/**
 * Finds the apps and the code inside a file, and gives each a file of its own until the sample is
 * closed.
 */
@Component
public final class NestedExtractor implements Extractor<Nested> {
  @Override
  public Class<Nested> facet() {
    return Nested.class;
  }

  @Override
  public Optional<Nested> extract(Sample sample, Consumer<Problem> problems) {
    return sample
        .facet(AppFile.class)
        .map(app -> find(app, sample.facet(Manifest.class), problems));
  }

  private static Nested find(AppFile app, Optional<Manifest> manifest, Consumer<Problem> problems) {
    List<Problem> found = new ArrayList<>();
    Nested nested = Excavation.of(app, manifest, found::add);
    if (!app.isAppOrCode()
        && nested.parts().isEmpty()
        && found.isEmpty()
        && app.loose().problems().isEmpty()) {
      found.add(
          new Problem(
              Problem.NOT_AN_APP,
              "it is a ZIP archive without " + Module.MANIFEST + ", and holds no app"));
    }
    found.forEach(problems);
    return nested;
  }
}
