package amd.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each target, on its seeds with a few bytes changed, repeated or cut off. */
class TargetsTest {
  private static final int TRIES = 500;
  private static final byte[] EDGES = {0, 1, 0x7f, (byte) 0x80, (byte) 0xff, '"', '\n', '(', '9'};

  @ParameterizedTest
  @EnumSource
  @Timeout(120)
  void damageIsAtMostARefusal(Target target) throws Exception {
    List<byte[]> seeds = target.seeds();
    Random random = new Random(1);
    for (int i = 0; i < TRIES; i++) {
      target.run(damaged(seeds.get(i % seeds.size()), random));
    }
  }

  @Test
  void aLineThatEndsInsideAnEscapeIsRead() {
    assertThatCode(() -> Parsers.recording("open(\"/a\\\nread(3, \"\", 8) = 8\n".getBytes(UTF_8)))
        .doesNotThrowAnyException();
  }

  @Test
  void aTreeWithoutEndIsRefused() throws Exception {
    byte[] screen =
        Target.MODEL.seeds().stream()
            .filter(model -> new String(model, ISO_8859_1).startsWith("dtknn", 24))
            .findFirst()
            .orElseThrow();
    Arrays.fill(screen, screen.length / 20, screen.length, (byte) 0);

    assertThatThrownBy(() -> Parsers.model(screen)).hasMessageContaining("its tree is deeper");
  }

  private static byte[] damaged(byte[] seed, Random random) {
    byte[] bytes = seed.clone();
    for (int changes = random.nextInt(4); changes >= 0; changes--) {
      int at = random.nextInt(bytes.length);
      switch (random.nextInt(3)) {
        case 0 -> bytes[at] = (byte) random.nextInt();
        case 1 -> bytes[at] = EDGES[random.nextInt(EDGES.length)];
        default ->
            System.arraycopy(
                seed, 0, bytes, at, random.nextInt(Math.min(16, bytes.length - at) + 1));
      }
    }
    return random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
  }
}
