package amd.extract.apk.zip;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * A file that keeps the block it last read a little of. An app has thousands of small entries, and
 * one system call then serves the headers and first bytes of several. It belongs to one thread.
 */
final class ReadAhead {
  private static final int BLOCK_BYTES = 1 << 12;

  private final FileChannel channel;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).limit(0);
  private long blockStart;

  ReadAhead(FileChannel channel) {
    this.channel = channel;
  }

  FileChannel channel() {
    return channel;
  }

  /** As {@link FileChannel#read(ByteBuffer, long)}. */
  int read(ByteBuffer into, long position) throws IOException {
    if (into.remaining() >= BLOCK_BYTES) {
      return channel.read(into, position);
    }
    if (position < blockStart || position >= blockStart + block.limit()) {
      blockStart = position;
      try {
        channel.read(block.clear(), position);
      } finally {
        block.flip();
      }
    }
    int offset = (int) (position - blockStart);
    int length = Math.min(into.remaining(), block.limit() - offset);
    into.put(block.array(), offset, length);
    return length == 0 ? -1 : length;
  }
}
