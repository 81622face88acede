package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.stream.Stream;

/** A new key, which signs bundles and serves TLS on loopback. */
record Keys(Path file) {
  static final String PASSWORD = "secret";

  static Keys make(Path folder) throws Exception {
    Keys keys = new Keys(Files.createTempDirectory(folder, ".keys").resolve("keys.p12"));
    tool(
        "keytool",
        "-genkeypair",
        "-keyalg",
        "EC",
        "-alias",
        "a",
        "-dname",
        "CN=test",
        "-ext",
        "san=ip:127.0.0.1",
        "-keystore",
        keys.file,
        "-storepass",
        PASSWORD);
    return keys;
  }

  KeyStore store() throws Exception {
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }

  String fingerprint() throws Exception {
    return Checkout.sha256(store().getCertificate("a").getEncoded());
  }

  Path sign(Path jar) throws Exception {
    tool("jarsigner", "-keystore", file, "-storepass", PASSWORD, jar, "a");
    return jar;
  }

  /** The options with which a JVM trusts it. */
  List<String> trust() {
    return List.of(
        "-Djavax.net.ssl.trustStore=" + file, "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
  }

  static void tool(String name, Object... args) throws Exception {
    List<String> command =
        Stream.concat(
                Stream.of(Path.of(System.getProperty("java.home"), "bin", name)), Stream.of(args))
            .map(Object::toString)
            .toList();
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
  }
}
