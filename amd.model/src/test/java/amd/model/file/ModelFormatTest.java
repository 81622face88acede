package amd.model.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.api.train.Calibration;
import amd.api.train.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFormatTest {
  private static final ModelFormat<float[]> FORMAT = format("demo", 2);
  private static final Release RELEASE =
      new Release(new Calibration(1.5, -0.25, 0.3), 0.1, List.of("data: größe.csv"));

  @TempDir Path folder;

  private static ModelFormat<float[]> format(String kind, int version) {
    return new ModelFormat<>(
        kind, version, ModelReader::readFloats, (model, out) -> out.writeFloats(model));
  }

  private Path write(ModelFormat<float[]> format, float... model) throws IOException {
    Path file = Files.createTempFile(folder, "", ".model");
    format.write(file, model, RELEASE);
    return file;
  }

  @Test
  void aModelComesBackAsItWasWritten() throws IOException {
    StoredModel<float[]> stored = FORMAT.read(write(FORMAT, 1.5f, -2f));

    assertThat(stored.model()).containsExactly(1.5f, -2f);
    assertThat(stored.release()).isEqualTo(RELEASE);
    assertThat(stored.info().malwareShare()).hasValue(0.3);
  }

  @Test
  void theIdFollowsTheContent() throws IOException {
    String id = FORMAT.read(write(FORMAT, 1f)).id();

    assertThat(id)
        .matches("demo-[0-9a-f]{12}")
        .isEqualTo(FORMAT.read(write(FORMAT, 1f)).id())
        .isNotEqualTo(FORMAT.read(write(FORMAT, 2f)).id());
  }

  @Test
  void everyTruncationIsCalledCutOff() throws IOException {
    Path file = write(FORMAT, 1f);
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> FORMAT.read(file)).hasMessageContaining("cut off");
    }
  }

  @Test
  void everyChangedByteIsRefused() throws IOException {
    Path file = write(FORMAT, 1f);
    byte[] whole = Files.readAllBytes(file);
    for (int i = 0; i < whole.length; i++) {
      byte[] changed = whole.clone();
      changed[i] ^= 1;
      Files.write(file, changed);
      assertThatThrownBy(() -> FORMAT.read(file))
          .isInstanceOf(IOException.class)
          .hasMessageContaining(i >= 20 ? "altered" : "it ");
    }
  }

  @Test
  void tooNewTooOldAndAnotherKindEachHaveTheirOwnMessage() {
    assertThatThrownBy(() -> FORMAT.read(write(format("demo", 3)))).hasMessageContaining("too new");
    assertThatThrownBy(() -> FORMAT.read(write(format("demo", 1)))).hasMessageContaining("too old");
    assertThatThrownBy(() -> FORMAT.read(write(format("other", 2))))
        .hasMessageContaining("kind other");
  }
}
