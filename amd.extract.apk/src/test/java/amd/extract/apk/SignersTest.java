package amd.extract.apk;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Signers;
import amd.tools.fixture.App;
import amd.tools.fixture.Dex;
import com.android.apksig.ApkSigner;
import com.android.apksig.KeyConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignersTest {
  private static final char[] PASSWORD = "throwaway".toCharArray();

  @TempDir Path folder;

  @Test
  void aSignatureHoldsUntilAByteChanges() throws Exception {
    KeyStore keys = newKey();
    X509Certificate certificate = (X509Certificate) keys.getCertificate("key");
    KeyConfig key = new KeyConfig.Jca((PrivateKey) keys.getKey("key", PASSWORD));
    Path unsigned =
        new App("a.b")
            .code(new Dex().method("a.b.Main.run"))
            .writeTo(folder.resolve("unsigned.apk"));
    Path signed = folder.resolve("signed.apk");
    new ApkSigner.Builder(
            List.of(new ApkSigner.SignerConfig.Builder("key", key, List.of(certificate)).build()))
        .setInputApk(unsigned.toFile())
        .setOutputApk(signed.toFile())
        .build()
        .sign();
    String hash =
        HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
    byte[] altered = Files.readAllBytes(signed);
    altered[10] ^= 1; // The time of the first entry, which nothing but the signature checks.

    assertThat(signers(Files.readAllBytes(signed))).isEqualTo(new Signers(true, List.of(hash)));
    assertThat(signers(altered)).isEqualTo(new Signers(false, List.of()));
    assertThat(signers(Files.readAllBytes(unsigned))).isEqualTo(new Signers(false, List.of()));
  }

  private static Signers signers(byte[] apk) throws IOException {
    try (Opened opened = new Opened(apk)) {
      return opened.facet(Signers.class).orElseThrow();
    }
  }

  private KeyStore newKey() throws Exception {
    Path store = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-alias",
                "key",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=test",
                "-keystore",
                store.toString(),
                "-storepass",
                new String(PASSWORD))
            .start();
    assertThat(process.waitFor()).isZero();
    return KeyStore.getInstance(store.toFile(), PASSWORD);
  }
}
