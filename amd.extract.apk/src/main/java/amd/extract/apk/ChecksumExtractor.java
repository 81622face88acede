package amd.extract.apk;

import amd.api.sample.Checksum;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Allowances;
import amd.extract.apk.zip.FileBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Hashes a sample's file, whether or not it turns out to be an app. A folder has no hash. */
@Component
public final class ChecksumExtractor implements Extractor<Checksum> {
  private final Allowances allowances;

  @Activate
  public ChecksumExtractor(@Reference Allowances allowances) {
    this.allowances = allowances;
  }

  @Override
  public Class<Checksum> facet() {
    return Checksum.class;
  }

  @Override
  public Optional<Checksum> extract(Sample sample, Consumer<Problem> problems) throws IOException {
    Optional<Path> file = sample.file().filter(Files::isRegularFile);
    if (file.isEmpty()) {
      return Optional.empty();
    }
    try (Allowance allowance = allowances.open()) {
      FileBytes bytes = FileBytes.open(file.get(), allowance);
      allowance.addFile(bytes.size());
      return Optional.of(new Checksum(bytes.sha256()));
    }
  }
}
