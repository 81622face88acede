package amd.model.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Input;
import amd.api.stage.Detail;
import amd.api.train.Example;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClassesTest {
  private static Example row(String family) {
    return new Example(
        Input.facts("row", List.of()),
        !family.equals("benign"),
        1,
        Optional.of(family).filter(name -> !name.equals("benign")));
  }

  private static List<Example> rows(String... families) {
    return Stream.of(families)
        .flatMap(family -> Collections.nCopies(5, row(family)).stream())
        .toList();
  }

  @Test
  void rareFamiliesAreOneClassThatIsNeverNamed() {
    Classes classes = Classes.fit(rows("benign", "Bank", "bank", "rare"), true);

    assertThat(classes.families()).containsExactly("Bank", "");
    assertThat(Stream.of("benign", "BANK", "new").map(name -> classes.of(row(name)).orElseThrow()))
        .containsExactly(0, 1, 2);
    assertThat(classes.family(new float[] {0.5f, 0.375f, 0.125f}))
        .contains(new Detail.Family("Bank", 0.75));
    assertThat(classes.family(new float[] {0.5f, 0.125f, 0.375f})).isEmpty();
    assertThat(classes.logOdds(new float[] {0.25f, 0.5f, 0.25f}).orElseThrow())
        .isCloseTo(Math.log(3), within(1e-6));
  }

  @Test
  void withoutBenignRowsThereIsNoScore() {
    assertThat(Classes.fit(rows("a", "a", "b", "b"), true).logOdds(new float[] {0.5f, 0.5f}))
        .isEmpty();
    assertThatThrownBy(() -> Classes.fit(rows("a", "a", "b", "b"), false))
        .hasMessageContaining("needs benign rows");
  }
}
