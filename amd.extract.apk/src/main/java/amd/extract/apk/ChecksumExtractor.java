package amd.extract.apk;

import amd.api.sample.Checksum;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Hashes a sample's file, whether or not it turns out to be an app. */
@Component
public final class ChecksumExtractor implements Extractor<Checksum> {
  private static final int CHUNK_BYTES = 1 << 16;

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
    MessageDigest digest = sha256();
    byte[] chunk = new byte[CHUNK_BYTES];
    try (InputStream in = Files.newInputStream(file.get())) {
      for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
        digest.update(chunk, 0, read);
      }
    }
    return Optional.of(new Checksum(HexFormat.of().formatHex(digest.digest())));
  }

  static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
