package amd.extract.apk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.ApiCalls;
import amd.api.sample.Manifest;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.extract.apk.packaging.Module;
import amd.tools.fixture.App;
import amd.tools.fixture.Dex;
import amd.tools.fixture.Manifests;
import amd.tools.fixture.Zip;
import java.io.IOException;
import java.nio.ByteBuffer;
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

  private static final String LOCAL = "local header that disagrees with the directory: ";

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
          app().disguise(Module.MANIFEST, true, 0x1234, 0),
          "unknown compression method: AndroidManifest.xml"
        },
        new Object[] {
          app().disguise(Module.MANIFEST, false, 0x1234, 0),
          "unknown compression method: AndroidManifest.xml"
        },
        new Object[] {app().disguise("classes.dex", true, 8, 1), "encryption flag: classes.dex"},
        new Object[] {
          app().add(Module.MANIFEST, new byte[9]), "repeated entry name: AndroidManifest.xml"
        },
        new Object[] {app().prepend(DEX), "data before the archive"},
        new Object[] {
          app().alterLocalHeader(Module.MANIFEST, header -> header.putShort(8, (short) 0)),
          LOCAL + "AndroidManifest.xml"
        },
        new Object[] {
          app().alterLocalHeader("classes.dex", header -> header.putInt(18, 1)),
          LOCAL + "classes.dex"
        },
        new Object[] {
          app().alterLocalHeader("classes.dex", header -> header.put(30, (byte) 'x')),
          LOCAL + "classes.dex"
        },
        new Object[] {
          app().add("res/" + "a".repeat(296), DEX), "overlong name: res/" + "a".repeat(76) + "..."
        },
        new Object[] {
          app().add("res/\u00e9".getBytes(ISO_8859_1), DEX),
          "name that is not UTF-8 text: res/\ufffd"
        },
        new Object[] {app().add("classes.dex/a.png", DEX), "decoy name: classes.dex/a.png"},
        new Object[] {app().add("../../a", DEX), "name that leads out of the archive: ../../a"},
        manifest(Manifests::wrongType, "wrong chunk type"),
        manifest(Manifests::wideAttributes, "attribute records of an odd size"),
        manifest(Manifests::falseStringCount, "false string count"),
        manifest(Manifests::attributesOutsideThePool, "attribute that points outside its pool"),
        manifest(Manifests::blankNames, "blank or false attribute name"));
  }

  private static Object[] manifest(UnaryOperator<byte[]> trick, String sign) {
    return new Object[] {app().alter(Module.MANIFEST, trick), sign + ": AndroidManifest.xml"};
  }

  @Test
  void anArchiveWithDataAroundItThatItsOffsetsIgnoreIsReadToo() throws IOException {
    byte[] whole = app().toBytes();
    try (Opened opened =
        new Opened(ByteBuffer.allocate(whole.length + 99).put(77, whole).array())) {
      assertThat(opened.facet(Manifest.class)).hasValue(Opened.read(app(), Manifest.class));
      assertThat(opened.facet(Packaging.class).orElseThrow().tampering())
          .containsExactly("data before the archive", "data after the archive");
    }
  }

  @Test
  void whatBuildToolsWriteIsNoSign() throws IOException {
    Zip app =
        app()
            .add("assets/\u65e5\u672c\u8a9e", new byte[1])
            .add("assets/" + "node_modules/".repeat(20) + "a.js", new byte[1])
            .add("assets/", new byte[0])
            .alterLocalHeader(
                "classes.dex",
                header -> header.putShort(6, (short) 8).putInt(14, 0).putLong(18, 0));

    assertThat(Opened.read(app, Packaging.class).tampering()).isEmpty();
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
          new Zip().add("a.txt", new byte[9]).toBytes(), "not-an-app", "without AndroidManifest.xml"
        },
        new Object[] {Arrays.copyOf(app().toBytes(), 300), "unreadable", "cut off"},
        new Object[] {
          app().alter(Module.MANIFEST, bytes -> "<manifest/>".getBytes(UTF_8)).toBytes(),
          "unreadable",
          "binary form"
        },
        new Object[] {
          app().alter(Module.MANIFEST, bytes -> new byte[17 << 20]).toBytes(), "limit", "16 MB"
        },
        new Object[] {
          app().alter("classes.dex", bytes -> Arrays.copyOf(bytes, 200)).toBytes(),
          "unreadable",
          "classes.dex is cut off after 200"
        },
        new Object[] {
          app()
              .alter(Module.MANIFEST, bytes -> new byte[] {-1, -1})
              .disguise(Module.MANIFEST, false, 8, 1)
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
                .alter(List.of(Module.MANIFEST, "classes.dex", "resources.arsc").get(part), damage)
                .toBytes();

    assertThat(Opened.problems(file))
        .allSatisfy(
            problem -> assertThat(problem.message()).doesNotContain("Exception").isNotBlank());
  }
}
