package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.scan.Verdict;
import amd.embed.Amd;
import amd.tools.fixture.App;
import amd.tools.fixture.Zip;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * A download that broke off, or an entry that was cut short, must never make a flagged app look
 * clean.
 */
class TruncationTest {
  private static Amd amd;
  private static byte[] flagged;

  @BeforeContainer
  static void start() throws IOException {
    amd = Amd.start();
    flagged = Files.readAllBytes(Checkout.LOOKALIKE);
  }

  @AfterContainer
  static void stop() throws IOException {
    amd.close();
  }

  private static Zip harmless() {
    return new App("com.example.harmless").permissions("INTERNET").toZip();
  }

  /**
   * Each way to pack an app. A stored harmless one comes first, so that a cut file can end as that
   * does.
   */
  private static List<UnaryOperator<byte[]>> packagings() {
    return List.of(
        app -> app,
        app ->
            new Zip().store("first.apk", harmless().toBytes()).store("second.apk", app).toBytes(),
        app ->
            harmless()
                .store("assets/first", harmless().toBytes())
                .add("assets/second", app)
                .toBytes(),
        app ->
            new Zip()
                .add("base.apk", app)
                .store("de.apk", new App("com.example.lookalike").split("de").toZip().toBytes())
                .toBytes());
  }

  private static Verdict verdict(byte[] file) throws IOException {
    return amd.scan("app", new ByteArrayInputStream(file)).verdict();
  }

  @Property(seed = "1", tries = 3000)
  void noTruncationOfTheFileOrOfTheAppInItIsAllowed(
      @ForAll @IntRange(max = 3) int packaging, @ForAll boolean inside, @ForAll long seed)
      throws IOException {
    UnaryOperator<byte[]> pack = packagings().get(packaging);
    // With less than its first four bytes, an asset is just data.
    UnaryOperator<byte[]> cut =
        bytes -> Arrays.copyOf(bytes, new Random(seed).nextInt(4, bytes.length));

    assertThat(verdict(pack.apply(flagged))).isEqualTo(Verdict.REVIEW);
    assertThat(verdict(inside ? pack.apply(cut.apply(flagged)) : cut.apply(pack.apply(flagged))))
        .isNotEqualTo(Verdict.ALLOW);
  }

  @Property(seed = "1", tries = 500)
  void noTruncationOfItsManifestIsAllowed(@ForAll long seed) throws IOException {
    Zip app =
        new App("a.b")
            .permissions(
                "SEND_SMS",
                "READ_SMS",
                "RECEIVE_SMS",
                "READ_PHONE_STATE",
                "RECEIVE_BOOT_COMPLETED",
                "INTERNET")
            .toZip();
    assertThat(verdict(app.toBytes()).isDetection()).isTrue();

    app.alter(
        "AndroidManifest.xml",
        bytes -> Arrays.copyOf(bytes, new Random(seed).nextInt(bytes.length)));

    assertThat(verdict(app.toBytes())).isNotEqualTo(Verdict.ALLOW);
  }
}
