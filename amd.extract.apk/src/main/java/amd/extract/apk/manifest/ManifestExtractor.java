package amd.extract.apk.manifest;

import amd.api.sample.Extractor;
import amd.api.sample.Manifest;
import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.apk.AppExtractor;
import amd.extract.apk.AppFile;
import amd.extract.apk.resource.Element;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Finds an APK's manifest. */
@Component(service = Extractor.class)
public final class ManifestExtractor extends AppExtractor<Manifest> {
  /** Android's own, the largest that we know, has 0.4 MB. */
  private static final int MAX_MEGABYTES = 16;

  public ManifestExtractor() {
    super(Manifest.class);
  }

  @Override
  protected Optional<Manifest> read(AppFile app, Consumer<Problem> problems) throws IOException {
    if (app.archive().isEmpty()) {
      return Optional.empty();
    }
    Archive archive = app.archive().get();
    Entry entry = archive.find(AppFile.MANIFEST).orElseThrow(() -> notAnApp(archive));
    byte[] bytes = archive.read(entry, MAX_MEGABYTES);
    try {
      Element root =
          Element.parse(bytes)
              .filter(element -> element.tag().equals("manifest"))
              .orElseThrow(() -> new IOException(AppFile.MANIFEST + " has no <manifest> element"));
      return Optional.of(new ManifestParser(new References(archive, problems)).parse(root));
    } catch (IndexOutOfBoundsException e) {
      throw new IOException(
          AppFile.MANIFEST + " is cut off, damaged, or not in Android's binary form", e);
    }
  }

  private static ProblemException notAnApp(Archive archive) {
    boolean holdsParts =
        archive.entries().stream()
            .map(Entry::name)
            .anyMatch(name -> name.endsWith(".apk") || name.endsWith("/" + AppFile.MANIFEST));
    String hint =
        holdsParts
            ? "; it may be a split set or an app bundle, so scan the APK files in it or made from it"
            : "";
    return new ProblemException(
        Problem.NOT_AN_APP, "it is a ZIP archive without " + AppFile.MANIFEST + hint);
  }
}
