package amd.extract.apk;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Manifest;
import amd.api.sample.Packaging;
import amd.extract.apk.packaging.Module;
import amd.tools.fixture.App;
import amd.tools.fixture.Dex;
import amd.tools.fixture.Zip;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
  private static final int MB = 1 << 20;

  private static Zip app() {
    return new App("a.b").versionCodeAsResource(1).code(new Dex().method("a.b.Main.run")).toZip();
  }

  private static Zip nested(int depth) {
    return depth == 0 ? app() : app().add("assets/a", nested(depth - 1).toBytes());
  }

  private static UnaryOperator<byte[]> padded(int megabytes) {
    return bytes -> Arrays.copyOf(bytes, megabytes * MB);
  }

  static Stream<Object[]> limits() {
    byte[] large = app().store("assets/data", new byte[2 * MB]).toBytes();
    return Stream.of(
        new Object[] {"fileMegabytes", app().store("assets/data", new byte[2 * MB])},
        new Object[] {"inflatedMegabytes", app().add("assets/data", new byte[2 * MB])},
        new Object[] {"entries", app()},
        new Object[] {"nesting", nested(2)},
        new Object[] {"parts", nested(2)},
        new Object[] {"manifestMegabytes", app().alter(Module.MANIFEST, padded(2))},
        new Object[] {"resourcesMegabytes", app().alter("resources.arsc", padded(2))},
        new Object[] {"dexMegabytes", app().alter("classes.dex", padded(2))},
        new Object[] {"memoryMegabytes", app().alter("classes.dex", padded(2))},
        new Object[] {"temporaryMegabytes", app().add("assets/a", large)});
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("limits")
  void pastALimitTheProblemNamesItsSettingAndRaisingThatHelps(String key, Zip file)
      throws IOException {
    assertThat(Opened.problems(file.toBytes(), Map.of(key, "1")))
        .singleElement()
        .satisfies(
            problem ->
                assertThat(problem.code() + " " + problem.message())
                    .startsWith("limit")
                    .contains("limit of 1", "set limits." + key));
    assertThat(Opened.problems(file.toBytes(), Map.of(key, "999"))).isEmpty();
  }

  @Test
  void aBombIsRefusedWhetherItsHeadersTellTheTruthOrNot() throws IOException {
    byte[] inner = Arrays.copyOf(app().toBytes(), 4 * MB);

    assertThat(
            Opened.problems(
                    app().add("assets/a.apk", inner).claimSize("assets/a.apk", 900 * MB).toBytes())
                .toString())
        .contains("limits.expansion");
    assertThat(
            Opened.problems(
                    app().add("assets/a.apk", inner).claimSize("assets/a.apk", 999).toBytes())
                .toString())
        .contains("holds more than the 999 bytes");
    assertThat(
            Opened.problems(
                    app().alter("classes.dex", padded(4)).claimSize("classes.dex", 999).toBytes())
                .toString())
        .contains("holds more than the 999 bytes");
  }

  @Test
  void aGzippedBombIsRefusedAndSoAreEndlessLayers() throws IOException {
    byte[] start = Zip.gzip(app().toBytes());
    byte[] zeros = Zip.gzip(new byte[10 * MB]);
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.write(start);
    for (int i = 0; i < 40; i++) {
      members.write(zeros);
    }
    byte[] layers = Stream.iterate(start, Zip::gzip).skip(7).findFirst().orElseThrow();

    assertThat(Opened.problems(app().add("a", members.toByteArray()).toBytes()).toString())
        .contains("limits.expansion");
    assertThat(Opened.problems(app().add("a", layers).toBytes()).toString())
        .contains("limits.nesting");
  }

  @Test
  void manySmallBombsCountTogether() throws IOException {
    byte[] inner = app().claimSize("classes.dex", 100 * MB).toBytes();

    assertThat(Opened.problems(app().add("a", inner).add("b", inner).toBytes())).isEmpty();
    assertThat(
            Opened.problems(app().add("a", inner).add("b", inner).add("c", inner).toBytes())
                .toString())
        .contains("limits.expansion");
  }

  @Test
  void moreEntriesThanZipHasRoomForAreReadThroughZip64() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(file);
        ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(app().toBytes()))) {
      out.setLevel(0);
      for (int i = 0; i < 66_000; i++) {
        out.putNextEntry(new ZipEntry("assets/" + i));
      }
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        in.transferTo(out);
      }
    }

    try (Opened opened = new Opened(file.toByteArray())) {
      assertThat(opened.facet(Manifest.class)).hasValue(Opened.read(app(), Manifest.class));
      assertThat(opened.facet(Packaging.class)).hasValue(new Packaging(List.of(), List.of()));
      assertThat(opened.problems).isEmpty();
    }
  }
}
