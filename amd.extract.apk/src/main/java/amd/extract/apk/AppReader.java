package amd.extract.apk;

import amd.api.sample.Input;
import amd.api.sample.InputReader;
import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Recognises apps. A file that is named as one always counts, so that a damaged app in a folder is
 * reported and not skipped. Any other file counts if it has an app's content.
 */
@Component
public final class AppReader implements InputReader {
  private static final List<String> ENDINGS =
      List.of(".apk", ".apks", ".xapk", ".apkm", ".aab", ".dex");

  @Override
  public Optional<Stream<Input>> read(Path file) throws IOException {
    return isNamedAsApp(file.toString()) || hasAppContent(file)
        ? Optional.of(Stream.of(Input.app(file)))
        : Optional.empty();
  }

  /** Whether a file's or an entry's name has the ending of an app. */
  public static boolean isNamedAsApp(String name) {
    return ENDINGS.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
  }

  private static boolean hasAppContent(Path file) throws IOException {
    try (AppFile app = AppFile.open(file)) {
      return app.archive().map(AppReader::holdsApp).orElse(true);
    } catch (ProblemException e) {
      if (e.problem().code().equals(Problem.NOT_AN_APP)) {
        return false;
      }
      throw e;
    }
  }

  private static boolean holdsApp(Archive archive) {
    return archive.entries().stream()
        .map(Entry::name)
        .anyMatch(name -> name.endsWith(AppFile.MANIFEST) || isNamedAsApp(name));
  }
}
