package amd.extract.apk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.ApiCalls;
import amd.api.sample.Manifest;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.tools.fixture.App;
import amd.tools.fixture.Dex;
import amd.tools.fixture.Zip;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchiveTest {
  private static final byte[] DEX =
      new Dex().method("a.b.Main.run", "java.lang.Runtime.exec").toBytes();

  private static Zip app() {
    return new App("a.b")
        .permissions("SEND_SMS")
        .launcher(".Main")
        .versionCodeAsResource(3)
        .toZip()
        .add("classes.dex", DEX);
  }

  static Stream<Object[]> tamperedApps() {
    return Stream.of(
        new Object[] {
          app().disguise(AppFile.MANIFEST, true, 0x1234, 0),
          "unknown compression method: AndroidManifest.xml"
        },
        new Object[] {
          app().disguise(AppFile.MANIFEST, false, 0x1234, 0),
          "unknown compression method: AndroidManifest.xml"
        },
        new Object[] {app().disguise("classes.dex", true, 8, 1), "encryption flag: classes.dex"},
        new Object[] {
          app().add(AppFile.MANIFEST, new byte[9]), "repeated entry name: AndroidManifest.xml"
        },
        new Object[] {app().prepend(DEX), "data before the archive"});
  }

  @ParameterizedTest
  @MethodSource("tamperedApps")
  void aTamperedAppHasTheSameFactsAndNamesTheSign(Zip tampered, String sign) throws IOException {
    assertThat(Opened.read(tampered, Manifest.class)).isEqualTo(Opened.read(app(), Manifest.class));
    assertThat(Opened.read(tampered, ApiCalls.class).methods())
        .containsExactly("java.lang.Runtime.exec");
    assertThat(Opened.read(tampered, Packaging.class).tampering()).containsExactly(sign);
  }

  @Test
  void embeddedCodeIsKnownByItsContent() throws IOException {
    Zip app =
        app()
            .add("assets/logo.png", DEX)
            .add("res/raw/data", app().toBytes())
            .add("assets/real.txt", "text".getBytes(UTF_8))
            .add("assets/empty", new byte[0])
            .add("classes3.dex", DEX);

    assertThat(Opened.read(app, Packaging.class))
        .isEqualTo(
            new Packaging(List.of(), List.of("assets/logo.png", "res/raw/data", "classes3.dex")));
  }

  static Stream<Object[]> badInputs() {
    return Stream.of(
        new Object[] {new byte[0], "not-an-app", "the file is empty"},
        new Object[] {"some text".getBytes(UTF_8), "not-an-app", "neither an APK nor a DEX file"},
        new Object[] {
          new Zip().add("a.txt", DEX).toBytes(), "not-an-app", "without AndroidManifest.xml"
        },
        new Object[] {Arrays.copyOf(app().toBytes(), 300), "unreadable", "cut off"},
        new Object[] {
          app().alter(AppFile.MANIFEST, bytes -> "<manifest/>".getBytes(UTF_8)).toBytes(),
          "unreadable",
          "binary form"
        },
        new Object[] {
          app().alter(AppFile.MANIFEST, bytes -> new byte[17 << 20]).toBytes(), "limit", "16 MB"
        },
        new Object[] {
          app().alter("classes.dex", bytes -> Arrays.copyOf(bytes, 200)).toBytes(),
          "unreadable",
          "classes.dex is cut off after 200"
        },
        new Object[] {
          app()
              .alter(AppFile.MANIFEST, bytes -> new byte[] {-1, -1})
              .disguise(AppFile.MANIFEST, false, 8, 1)
              .toBytes(),
          "encrypted",
          "AndroidManifest.xml"
        });
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("badInputs")
  void badInputNamesItsCause(byte[] file, String code, String cause) throws IOException {
    Problem first = Opened.problems(file).iterator().next();

    assertThat(first.code()).isEqualTo(code);
    assertThat(first.message()).contains(cause);
  }

  @Test
  void noTruncationReadsAsWhole() throws IOException {
    byte[] whole = app().toBytes();
    for (int length = 0; length < whole.length; length++) {
      assertThat(Opened.problems(Arrays.copyOf(whole, length))).as("%d bytes", length).isNotEmpty();
    }
  }

  @Property(seed = "1", tries = 2000)
  void damageAnywhereIsAtMostANamedProblem(@ForAll long seed, @ForAll @IntRange(max = 3) int part)
      throws IOException {
    Random random = new Random(seed);
    UnaryOperator<byte[]> damage =
        bytes -> {
          byte[] damaged = bytes.clone();
          random.ints(3, 0, bytes.length).forEach(i -> damaged[i] = (byte) random.nextInt());
          return damaged;
        };
    byte[] file =
        part == 3
            ? damage.apply(app().toBytes())
            : app()
                .alter(List.of(AppFile.MANIFEST, "classes.dex", "resources.arsc").get(part), damage)
                .toBytes();

    assertThat(Opened.problems(file))
        .allSatisfy(
            problem -> assertThat(problem.message()).doesNotContain("Exception").isNotBlank());
  }
}
