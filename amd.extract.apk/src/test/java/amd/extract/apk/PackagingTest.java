package amd.extract.apk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.ApiCalls;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Packaging;
import amd.extract.apk.packaging.Module;
import amd.tools.fixture.App;
import amd.tools.fixture.AppBundle;
import amd.tools.fixture.Dex;
import amd.tools.fixture.Manifests;
import amd.tools.fixture.Zip;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Apps in other forms than one APK, and what is hidden in them. */
class PackagingTest {
  private static final String EXEC = "java.lang.Runtime.exec";
  private static final String SEND = "android.telephony.SmsManager.sendTextMessage";
  private static final byte[] HIDDEN = new Dex().method("x.Payload.run", SEND).toBytes();
  private static final byte[] BASE =
      new App("a.b")
          .permissions("INTERNET")
          .launcher(".Main")
          .code(new Dex().method("a.b.Main.run", EXEC))
          .toZip()
          .toBytes();
  private static final byte[] FEATURE =
      new App("a.b")
          .split("feature")
          .permissions("SEND_SMS")
          .component("service", ".Sender")
          .code(new Dex().method("a.b.Sender.run", SEND))
          .toZip()
          .toBytes();
  private static final byte[] OTHER = new App("c.d").permissions("CAMERA").toZip().toBytes();

  private static final byte[] RAR = "Rar!".getBytes(UTF_8);

  /** Each part's name, its package, and a star if the whole's signature covers it. */
  private static List<String> parts(Zip file) throws IOException {
    try (Opened opened = new Opened(file.toBytes())) {
      List<String> parts = new ArrayList<>();
      for (Nested.Part part : opened.facet(Nested.class).orElseThrow().parts()) {
        try (Opened inner = new Opened(Files.readAllBytes(part.input().file().orElseThrow()))) {
          parts.add(
              part.input().name()
                  + " "
                  + part.input()
                      .facet(Manifest.class)
                      .or(() -> inner.facet(Manifest.class))
                      .flatMap(Manifest::packageName)
                      .orElse("-")
                  + (part.sealed() ? "*" : ""));
        }
      }
      assertThat(opened.problems).isEmpty();
      return parts;
    }
  }

  static Stream<Zip> wholeApps() {
    return Stream.of(
        new Zip()
            .add("feature.apk", FEATURE)
            .add("manifest.json", new byte[9])
            .add("a.b.apk", BASE),
        new Zip()
            .store("splits/1", FEATURE)
            .store("splits/2", BASE)
            .add("__MACOSX/splits/._1.apk", new byte[9]),
        new AppBundle("a.b", 1)
            .module("feature", new Dex().method("a.b.Sender.run", SEND), "SEND_SMS")
            .module("base", new Dex().method("a.b.Main.run", EXEC), "INTERNET")
            .toZip());
  }

  @ParameterizedTest
  @MethodSource("wholeApps")
  void aSplitSetOrABundleIsOneAppWithAllThatItsModulesHave(Zip file) throws IOException {
    Manifest manifest = Opened.read(file, Manifest.class);

    assertThat(manifest.packageName()).hasValue("a.b");
    assertThat(manifest.versionCode()).hasValue(1);
    assertThat(manifest.permissions())
        .hasValue(Set.of("android.permission.INTERNET", "android.permission.SEND_SMS"));
    assertThat(Opened.read(file, ApiCalls.class).methods()).containsExactlyInAnyOrder(EXEC, SEND);
    assertThat(Opened.read(file, Packaging.class)).isEqualTo(new Packaging(List.of(), List.of()));
    assertThat(parts(file)).isEmpty();
  }

  @Test
  void anAppAloneInAZipFileIsThatAppAndOfSeveralEachIsAPart() throws IOException {
    assertThat(
            Opened.read(
                    new Zip().add("readme.txt", new byte[9]).add("app.bin", BASE), Manifest.class)
                .packageName())
        .hasValue("a.b");
    assertThat(parts(new Zip().add("one.apk", BASE).store("one.apk", OTHER)))
        .hasSize(2)
        .first()
        .isEqualTo("one.apk a.b");
    assertThat(
            parts(new Zip().add("set.xapk", new Zip().add("f", FEATURE).add("b", BASE).toBytes())))
        .containsExactly("set.xapk a.b");
  }

  @Test
  void whatIsHiddenAtAnyDepthIsAPartAndCodeHasTheManifestOfItsApp() throws IOException {
    byte[] jar = new Zip().add("classes.dex", HIDDEN).toBytes();
    byte[] dropper = new App("e.f").toZip().store("res/raw/x", HIDDEN).toBytes();
    Zip base =
        new App("a.b")
            .toZip()
            .add("assets/logo.png", HIDDEN)
            .add("assets/levels.zip", new Zip().add("level1", new byte[99]).toBytes())
            .add(
                "assets/data",
                new Zip().add("deep/er", dropper).add("lib.jar", jar).add("other", OTHER).toBytes())
            .add("lib/arm64-v8a/libx.so", jar)
            .add("assets/shifted.apk", new App("g.h").toZip().prepend(new byte[9]).toBytes())
            .add("assets/scrambled.apk", new byte[99]);

    assertThat(
            parts(
                new Zip()
                    .add("base.apk", base.toBytes())
                    .add("f.apk", FEATURE)
                    .add("extra.apk", OTHER)))
        .containsExactly(
            "base.apk!assets/logo.png a.b*",
            "base.apk!assets/data!deep/er e.f*",
            "base.apk!assets/data!deep/er!res/raw/x e.f*",
            "base.apk!assets/data!lib.jar a.b*",
            "base.apk!assets/data!other c.d*",
            "base.apk!lib/arm64-v8a/libx.so a.b*",
            "base.apk!assets/shifted.apk g.h*",
            "extra.apk c.d");
  }

  @Test
  void anyNameMayHideAPartAndABrokenArchiveIsOneToo() throws IOException {
    Zip app =
        new App("a.b")
            .toZip()
            .add("res/Az.bin", OTHER)
            .add("res/drawable/a.png", OTHER)
            .add("META-INF/x", OTHER)
            .add("assets/cut", Arrays.copyOf(OTHER, 200))
            .add(
                "assets/a.jar",
                new Zip().add("classes.dex", HIDDEN).add("payload", OTHER).toBytes());

    assertThat(parts(app))
        .containsExactly(
            "res/Az.bin c.d*",
            "res/drawable/a.png c.d*",
            "META-INF/x c.d",
            "assets/cut -*",
            "assets/a.jar a.b*",
            "assets/a.jar!payload c.d*");
    assertThat(
            parts(
                new AppBundle("a.b", 1)
                    .module("base", new Dex())
                    .module("more", new Dex())
                    .toZip()
                    .add("extra", OTHER)))
        .containsExactly("extra c.d");
  }

  @Test
  void gzipHidesNoPartAndGzippedDataIsNone() throws IOException {
    byte[] plain = Zip.gzip(OTHER);
    byte[] longName = new byte[9000];
    Arrays.fill(longName, 0, longName.length - 1, (byte) 'x');
    // RFC 1952: with the flag FNAME, a name that ends in a zero follows the ten bytes of header.
    byte[] named =
        ByteBuffer.allocate(plain.length + longName.length)
            .put(plain, 0, 10)
            .put(3, (byte) 8)
            .put(longName)
            .put(plain, 10, plain.length - 10)
            .array();
    Zip data = new App("a.b").toZip().add("assets/words.gz", Zip.gzip(new byte[99_999]));

    assertThat(Opened.read(data, Packaging.class).embedded()).isEmpty();
    assertThat(
            parts(
                data.add("assets/code", Zip.gzip(HIDDEN))
                    .store("assets/twice", Zip.gzip(plain))
                    .add("assets/named", named)
                    .add("assets/data.zip", new Zip().add("in", Zip.gzip(HIDDEN)).toBytes())))
        .containsExactly(
            "assets/code a.b*",
            "assets/twice c.d*",
            "assets/named c.d*",
            "assets/data.zip!in a.b*");
  }

  @Test
  void anArchiveThatCannotBeOpenedIsListedWithTheAppThatHoldsIt() throws IOException {
    byte[] tar = ("\0".repeat(257) + "ustar").getBytes(UTF_8);
    Zip app =
        new App("a.b")
            .toZip()
            .add("assets/a", RAR)
            .add("assets/b", Zip.gzip(tar))
            .add("assets/c", Zip.gzip(Zip.gzip(tar)))
            .add("assets/d.jar", RAR)
            .add("assets/e", new Zip().add("in", tar).toBytes())
            .add("assets/f", new App("c.d").toZip().add("own", RAR).toBytes())
            .add("assets/g", "BZh9".getBytes(UTF_8))
            .add("assets/text", "BZhello".getBytes(UTF_8))
            .add("assets/words", Zip.gzip(new byte[999]));

    Nested nested = Opened.read(app, Nested.class);

    assertThat(nested.unopened())
        .containsExactlyInAnyOrder(
            "assets/a", "assets/b", "assets/c", "assets/d.jar", "assets/e!in", "assets/g");
    assertThat(nested.parts().get(0).input().facet(Nested.class).orElseThrow().unopened())
        .containsExactly("assets/f!own");
  }

  @Test
  void dataThatOnlyLooksLikeAnAppIsNoPart() throws IOException {
    byte[] library =
        new Zip()
            .add(Module.MANIFEST, "<?xml version=\"1.0\"?>".getBytes(UTF_8))
            .add("a.apk", new byte[0])
            .toBytes();

    assertThat(
            parts(
                new App("a.b")
                    .toZip()
                    .add("assets/lib.aar", library)
                    .add("assets/words", "dex\ndexter\n".getBytes(UTF_8))))
        .isEmpty();
  }

  @Test
  void aSignOfTamperingNamesItsSplitAndAnArchiversOwnHabitsAreNone() throws IOException {
    byte[] tampered =
        new App("a.b").split("x").toZip().alter(Module.MANIFEST, Manifests::wrongType).toBytes();

    assertThat(
            Opened.read(
                    new Zip()
                        .prepend(new byte[9])
                        .add("caf\u00e9".getBytes(ISO_8859_1), BASE)
                        .add("x.apk", tampered),
                    Packaging.class)
                .tampering())
        .containsExactly("wrong chunk type: x.apk!AndroidManifest.xml");
  }

  static Stream<Object[]> incomplete() {
    return Stream.of(
        new Object[] {new Zip().add("f.apk", FEATURE), "unreadable", "no base APK"},
        new Object[] {
          new App("a.b").toZip().add("assets/cut", Arrays.copyOf(Zip.gzip(OTHER), 200)),
          "unreadable",
          "assets/cut"
        },
        new Object[] {
          new App("a.b").split("f").permissions("SEND_SMS").toZip(),
          "unreadable",
          "scan it with its base"
        },
        new Object[] {
          new Zip().add("b.apk", BASE).add("more", new byte[] {0x1f, (byte) 0x8b}),
          "unreadable",
          "more: it is an archive of another kind"
        },
        new Object[] {
          new Zip().add("b.apk", BASE).add("more", RAR),
          "unreadable",
          "more: it is an archive of another kind"
        },
        new Object[] {
          new Zip().add("b.apk", BASE).store("x", new byte[9]).disguise("x", false, 0, 1),
          "encrypted",
          "x: it is encrypted"
        },
        new Object[] {
          new Zip().store("b.apk", new byte[9]).disguise("b.apk", false, 14, 0),
          "unreadable",
          "method 14"
        },
        new Object[] {
          new AppBundle("a.b", 1)
              .module("base", new Dex())
              .toZip()
              .alter("base/manifest/AndroidManifest.xml", bytes -> Arrays.copyOf(bytes, 9)),
          "unreadable",
          "cut off"
        });
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("incomplete")
  void aPartThatCannotBeReadIsANamedProblem(Zip file, String code, String cause)
      throws IOException {
    assertThat(Opened.problems(file.toBytes()))
        .singleElement()
        .satisfies(
            problem -> {
              assertThat(problem.code()).isEqualTo(code);
              assertThat(problem.message()).contains(cause);
            });
  }
}
