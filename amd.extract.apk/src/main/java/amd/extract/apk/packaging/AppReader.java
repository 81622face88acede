package amd.extract.apk.packaging;

import amd.api.sample.Input;
import amd.api.sample.InputReader;
import amd.api.sample.Problem;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Allowances;
import amd.extract.apk.zip.FileBytes;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Recognises apps. A file that is named as one always counts, so that a damaged app in a folder is
 * reported and not skipped. Any other file counts if it is an app or code, or holds any.
 */
@Component
public final class AppReader implements InputReader {
  private final Allowances allowances;

  @Activate
  public AppReader(@Reference Allowances allowances) {
    this.allowances = allowances;
  }

  @Override
  public Optional<Stream<Input>> read(Path file) throws IOException {
    return Magic.isNamedAsApp(String.valueOf(file.getFileName()))
            || Files.isDirectory(file)
            || hasAppContent(file)
        ? Optional.of(Stream.of(Input.app(file)))
        : Optional.empty();
  }

  @Override
  public List<Path> members(Path folder) throws IOException {
    return SplitFolder.members(folder, allowances);
  }

  private boolean hasAppContent(Path file) throws IOException {
    try (AppFile app = AppFile.open(file, allowances.open())) {
      List<Problem> problems = new ArrayList<>(app.loose().problems());
      return app.isAppOrCode()
          || !Excavation.of(app, Optional.empty(), problems::add).parts().isEmpty()
          || !problems.isEmpty();
    } catch (FileSystemException closedToUs) {
      throw closedToUs;
    } catch (IOException e) {
      return !Problem.of(e).code().equals(Problem.NOT_AN_APP) || isPackedApp(file);
    }
  }

  /** We do not open it, and its report says so. */
  private boolean isPackedApp(Path file) throws IOException {
    try (Allowance allowance = allowances.open()) {
      Content content =
          Files.isRegularFile(file)
              ? Content.of(FileBytes.open(file, allowance)::head)
              : Content.DATA;
      return content == Content.GZIPPED_CODE
          || (content == Content.OTHER_ARCHIVE
              && Magic.isNamedAsPackedApp(String.valueOf(file.getFileName())));
    }
  }
}
