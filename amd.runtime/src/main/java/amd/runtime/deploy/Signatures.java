package amd.runtime.deploy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/** Checks who signed a bundle. */
final class Signatures {
  /** The files of a signature cannot be signed themselves. */
  private static final Pattern SIGNATURE_FILE =
      Pattern.compile("(?i)META-INF/([^/]+\\.(SF|RSA|DSA|EC)|MANIFEST\\.MF)");

  private Signatures() {}

  /**
   * Throws unless each entry is intact, and signed by one of the certificates with these hashes.
   */
  static void requireTrusted(Path bundle, Set<String> trusted) throws IOException {
    try (JarFile jar = new JarFile(bundle.toFile(), true)) {
      boolean signed = false;
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (!entry.isDirectory() && !SIGNATURE_FILE.matcher(entry.getName()).matches()) {
          // An entry's signers are known once it has been read to its end.
          try (InputStream in = jar.getInputStream(entry)) {
            in.transferTo(OutputStream.nullOutputStream());
          }
          signed = isTrusted(entry, trusted);
          if (!signed) {
            break;
          }
        }
      }
      if (!signed) {
        throw new IOException(
            bundle.getFileName() + " is not wholly signed by any of runtime.trustedSigners");
      }
    } catch (SecurityException | GeneralSecurityException e) {
      throw new IOException(
          bundle.getFileName() + " was altered after it was signed: " + e.getMessage(), e);
    }
  }

  /** Only the signer's own certificate counts: nothing has checked the chain behind it. */
  private static boolean isTrusted(JarEntry entry, Set<String> trusted)
      throws GeneralSecurityException {
    for (CodeSigner signer :
        Objects.requireNonNullElse(entry.getCodeSigners(), new CodeSigner[0])) {
      if (trusted.contains(
          HexFormat.of()
              .formatHex(
                  sha256()
                      .digest(signer.getSignerCertPath().getCertificates().get(0).getEncoded())))) {
        return true;
      }
    }
    return false;
  }

  static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
