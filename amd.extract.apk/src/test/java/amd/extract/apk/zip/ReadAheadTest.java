package amd.extract.apk.zip;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReadAheadTest {
  @Property(seed = "1", tries = 30)
  void anyReadsGiveTheFilesOwnBytesAndItsEnd(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] content = new byte[random.nextInt(1, 20_000)];
    random.nextBytes(content);
    Path file = Files.write(Files.createTempFile("amd-test", ""), content);

    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.DELETE_ON_CLOSE)) {
      ReadAhead source = new ReadAhead(channel);
      for (int i = 0; i < 100; i++) {
        int position = random.nextInt(content.length);
        ByteBuffer into = ByteBuffer.allocate(random.nextInt(1, random.nextBoolean() ? 100 : 9000));

        int read = source.read(into, position);

        assertThat(read).isPositive();
        assertThat(into.flip()).isEqualTo(ByteBuffer.wrap(content, position, read));
      }
      assertThat(source.read(ByteBuffer.allocate(1), content.length)).isEqualTo(-1);
    }
  }
}
