package amd.extract.apk.packaging;

import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Budget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;

/** One of an app's DEX files, which is not read until its bytes are asked for. */
public record DexFile(String name, long size, Start content, Allowance allowance) {
  private static final int FILE_SIZE_OFFSET = 32;

  /** Hands over its bytes, once there is memory for them. They must not be kept. */
  public void read(Consumer<byte[]> reader) throws IOException {
    if (size >= Integer.MAX_VALUE - Short.MAX_VALUE) {
      throw new IOException(name + " is larger than a Java array");
    }
    Budget.Share memory = allowance.memory(size, name);
    try (memory) {
      reader.accept(content.head((int) size));
    }
  }

  /** Throws if it is plainly broken, which a model that reads no code would never find. */
  void requireHeader() throws IOException {
    int needed = FILE_SIZE_OFFSET + Integer.BYTES;
    byte[] head = content.head(needed);
    if (head.length < needed || !Magic.isDex(head)) {
      throw new IOException(name + " is not a DEX file");
    }
    long declared =
        Integer.toUnsignedLong(
            ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN).getInt(FILE_SIZE_OFFSET));
    if (declared > size) {
      throw new IOException(name + " is cut off after " + size + " of " + declared + " bytes");
    }
  }
}
