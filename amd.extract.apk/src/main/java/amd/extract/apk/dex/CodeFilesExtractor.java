package amd.extract.apk.dex;

import amd.api.sample.CodeFiles;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.extract.apk.AppExtractor;
import amd.extract.apk.packaging.AppFile;
import amd.extract.apk.packaging.DexFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Offers an app's code as bytes, within the limits on unpacking. */
@Component(service = Extractor.class)
public final class CodeFilesExtractor extends AppExtractor<CodeFiles> {
  public CodeFilesExtractor() {
    super(CodeFiles.class);
  }

  @Override
  protected Optional<CodeFiles> read(AppFile app, Consumer<Problem> problems) throws IOException {
    return Optional.of(new Lazy(app.dexFiles(), problems));
  }

  private record Lazy(List<DexFile> files, Consumer<Problem> problems) implements CodeFiles {
    @Override
    public long bytes() {
      return files.stream().mapToLong(DexFile::size).sum();
    }

    @Override
    public void forEach(Consumer<byte[]> reader) {
      for (DexFile file : files) {
        try {
          file.read(reader);
        } catch (IOException e) {
          problems.accept(Problem.of(e));
        }
      }
    }
  }
}
