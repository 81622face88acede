package amd.extract.apk.manifest;

import amd.api.sample.Extractor;
import amd.api.sample.Manifest;
import amd.api.sample.Problem;
import amd.extract.apk.AppExtractor;
import amd.extract.apk.packaging.AppFile;
import amd.extract.apk.packaging.Module;
import amd.extract.apk.resource.Element;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/**
 * Reads an app's manifest. That of an app in several modules is the base's, with all that the
 * others declare.
 */
@Component(service = Extractor.class)
public final class ManifestExtractor extends AppExtractor<Manifest> {
  public ManifestExtractor() {
    super(Manifest.class);
  }

  @Override
  protected Optional<Manifest> read(AppFile app, Consumer<Problem> problems) throws IOException {
    return of(app, problems);
  }

  /** It is empty for a bare DEX file, and for an archive of several apps. */
  public static Optional<Manifest> of(AppFile app, Consumer<Problem> problems) throws IOException {
    List<Module> modules = app.modules();
    if (modules.isEmpty()) {
      return Optional.empty();
    }
    // A split has no table of its own for its version or its names, and refers to the base's.
    ManifestParser parser = new ManifestParser(new References(modules.get(0), problems));
    List<Element> roots = new ArrayList<>();
    for (Module module : modules) {
      try {
        roots.add(module.manifest().root());
      } catch (IOException e) {
        problems.accept(module.problem(e));
        if (roots.isEmpty()) {
          return Optional.empty();
        }
      }
    }
    try {
      return Optional.of(parser.parse(roots));
    } catch (IndexOutOfBoundsException e) {
      throw Module.damagedManifest(e);
    }
  }
}
