package amd.addon.pe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeFileTest {
  @TempDir Path folder;

  private static byte[] library(String processor) throws IOException {
    try (InputStream in =
        PeFileTest.class.getResourceAsStream(
            "/com/sun/jna/win32-" + processor + "/jnidispatch.dll")) {
      return in.readAllBytes();
    }
  }

  /** The figures are what pefile lists. */
  @ParameterizedTest
  @CsvSource({
    "x86, 75, EnumProcessModules, CreateFileW",
    "x86-64, 82, EnumProcessModules, CreateFileW",
    "aarch64, 78, EnumProcessModules, WriteConsoleW"
  })
  void itListsTheImportsOfRealLibraries(String processor, int count, String first, String last)
      throws IOException {
    Path file = Files.write(folder.resolve("any-name"), library(processor));

    assertThat(PeFile.isAt(file)).isTrue();
    assertThat(PeFile.imports(file)).hasSize(count).startsWith(first).endsWith(last);
  }

  @Test
  void aCutOffProgramIsAProblemAndOtherFilesAreNoPrograms() throws IOException {
    Path cut = Files.write(folder.resolve("cut.dll"), Arrays.copyOf(library("x86"), 100_000));

    assertThatThrownBy(() -> PeFile.requireWhole(cut)).hasMessageContaining("cut off");
    assertThat(PeFile.isAt(Files.writeString(folder.resolve("a.exe"), "MZ" + "-".repeat(100))))
        .isFalse();
  }

  @Property
  void damagedHeadersGiveNamesOrAMessage(
      @ForAll @Size(6) List<@IntRange(min = 2, max = 700) Integer> places, @ForAll byte value)
      throws IOException {
    byte[] bytes = library("x86-64");
    places.forEach(place -> bytes[place] = value);
    Path file = Files.write(Files.createTempFile("amd-test", ".dll"), bytes);
    try {
      assertThat(PeFile.imports(file)).allMatch(name -> name.length() < 300);
    } catch (IOException refusal) {
      assertThat(refusal).hasMessageContaining("Windows program");
    } finally {
      Files.delete(file);
    }
  }
}
