package amd.itest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Where the built product lies. */
final class Checkout {
  static final Path ROOT = Path.of(System.getProperty("amd.root"));
  static final Path LOOKALIKE = ROOT.resolve("examples/lookalike/sms-trojan-lookalike.apk");
  static final Path NOTES = ROOT.resolve("examples/apps/notes.apk");

  private Checkout() {}

  /** The folder with the bundles that {@code RUN.bndrun} resolved. */
  static Path export(String run) {
    return ROOT.resolve("launch/target/export").resolve(run);
  }

  static String sha256(byte[] content) throws NoSuchAlgorithmException {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
  }

  static Path jar(String module) {
    return ROOT.resolve(module)
        .resolve("target")
        .resolve(module + "-" + System.getProperty("amd.version") + ".jar");
  }

  static List<Path> bundles(String run) throws IOException {
    try (Stream<Path> files = Files.list(export(run))) {
      return files.sorted().toList();
    }
  }
}
