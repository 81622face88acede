package amd.train.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.api.internal.lab.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CategoriesTest {
  @TempDir Path folder;

  private Source read(String text, String column, String... benign) throws IOException {
    Intake intake =
        new Intake(
            Set.of(),
            new Recipe.Categories(Optional.ofNullable(column), Set.of(benign)),
            Set.of(),
            Set.of());
    return new SourceReader(null, TableTest.PLATFORM, name -> Optional.empty())
        .read(Files.writeString(folder.resolve("t.csv"), text), intake, step -> {});
  }

  private static List<String> classes(Source source) {
    return source.rows().stream()
        .map(row -> row.malware() ? row.tags().family() : "benign")
        .toList();
  }

  @Test
  void everyCategoryIsMalwareButTheBenignOne() throws IOException {
    assertThat(classes(read("n;Class\n1;0\n2;5,0\n3;2.0\n4;\n", null, "5")))
        .containsExactly("0", "benign", "2");
    assertThat(classes(read("n,Kind\n1,Adware\nn,Kind\n2,BENIGN.\n", "kind")))
        .containsExactly("Adware", "benign");
  }

  @Test
  void categoriesThatWereNotAskedForAreRefusedWithTheOption() {
    assertThatThrownBy(() -> read("n,Class\n1,1\n2,5\n", null)).hasMessageContaining("--benign");
    assertThatThrownBy(() -> read("n,family\n1,a\n", null)).hasMessageContaining("--categories");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "label,calls\n1,Open Read Open\n0,Close\n",
        "labels,0,1,2\n1,Open,Read,Open\n0,Close,,\n"
      })
  void listedCallsBecomeATraceAndNoColumn(String table) throws IOException {
    Source source = read(table, null);

    assertThat(source.rows())
        .extracting(row -> ListedCalls.of(row.input()))
        .containsExactly(List.of("Open", "Read", "Open"), List.of("Close"));
    assertThat(Corpus.of(List.of(source)).features()).isEmpty();
    assertThat(source.recorded()).isTrue();
  }

  @Test
  void aSlipInNumberedColumnsOfNumbersIsNoListOfCalls() {
    assertThatThrownBy(() -> read("label,0,1\n1,3,4\n0,5,6\n0,x,7\n", null))
        .hasMessageContaining("line 4 has \"x\"");
  }
}
