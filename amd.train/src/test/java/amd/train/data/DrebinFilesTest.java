package amd.train.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import amd.api.sample.ApiCalls;
import amd.api.sample.Columns;
import amd.api.sample.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class DrebinFilesTest {
  private static final String BAD = "a".repeat(64);
  private static final String GOOD = "b".repeat(64);

  @TempDir Path folder;
  private Path vectors;

  private static Source read(Path path) throws IOException {
    return new SourceReader(null, null, null).read(path, Intake.keeping(Set.of()), step -> {});
  }

  @BeforeEach
  void writeFiles() throws IOException {
    vectors = Files.createDirectory(folder.resolve("feature_vectors"));
    Files.writeString(vectors.resolve(GOOD), "\n");
    Files.writeString(
        vectors.resolve(BAD),
        """
        permission::android.permission.SEND_SMS\r
        intent::android.intent.action.MAIN
        intent::android.intent.category.HOME
        api_call::android/app/Activity;->startActivity
        url::A::b
        """);
    Files.writeString(
        folder.resolve("sha256_family.csv"),
        "sha256;family\r\n\"" + BAD.toUpperCase(Locale.ROOT) + "\";Opfake\r\n");
  }

  @Test
  void linesBecomeTheFacetsOfAnAppAndTheListGivesTheLabel() throws IOException {
    List<Row> rows = read(vectors).rows();

    assertThat(rows)
        .extracting(Row::malware, row -> row.tags().family())
        .containsExactly(tuple(true, "Opfake"), tuple(false, ""));
    assertThat(rows.get(0).input().facets().values())
        .containsExactlyInAnyOrder(
            Manifest.of(
                Optional.of(Set.of("android.permission.SEND_SMS")),
                Optional.of(Set.of("android.intent.action.MAIN")),
                Optional.of(Set.of("android.intent.category.HOME"))),
            new ApiCalls(Set.of("android.app.Activity.startActivity")),
            new Columns(Map.of("url::a::b", 1.0)));
  }

  @Test
  void anArchiveGivesTheSameRowsAndOneThatIsCutOffGivesNone() throws IOException {
    Path archive = folder.resolve("feature_vectors.tar.xz");
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(
            new XZOutputStream(Files.newOutputStream(archive), new LZMA2Options()))) {
      for (String name : List.of(GOOD, BAD)) {
        tar.putArchiveEntry(
            tar.createArchiveEntry(vectors.resolve(name), "feature_vectors/" + name));
        Files.copy(vectors.resolve(name), tar);
        tar.closeArchiveEntry();
      }
    }

    assertThat(read(archive).rows()).isEqualTo(read(vectors).rows()).isEqualTo(read(folder).rows());
    Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 150));
    assertThatThrownBy(() -> read(archive)).hasMessageContaining("cut off");
  }

  @Test
  void aDamagedLineInTheListIsAnErrorAndMakesNoAppBenign() throws IOException {
    Files.writeString(
        folder.resolve("sha256_family.csv"),
        "Malware\nsha256,family\n,\n" + BAD.substring(1) + ",Opfake\n" + GOOD + ",Plankton\n");

    assertThatThrownBy(() -> read(vectors)).hasMessageContaining("line 4 of sha256_family.csv");
  }

  @Test
  void withoutTheListNoAppIsTakenForBenign() throws IOException {
    Files.delete(folder.resolve("sha256_family.csv"));

    assertThatThrownBy(() -> read(vectors)).hasMessageContaining("need sha256_family.csv");
  }
}
