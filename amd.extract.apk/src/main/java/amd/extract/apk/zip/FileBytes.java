package amd.extract.apk.zip;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** A file that is read by position, where reading past the end is an error with a name. */
record FileBytes(FileChannel channel, long size) {

  ByteBuffer read(long position, int length, String what) throws IOException {
    require(position, length, what);
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    fill(bytes, position, what);
    return bytes.flip();
  }

  void fill(ByteBuffer bytes, long position, String what) throws IOException {
    long next = position;
    while (bytes.hasRemaining()) {
      int read = channel.read(bytes, next);
      if (read < 0) {
        throw endsInside(what);
      }
      next += read;
    }
  }

  void require(long position, long length, String what) throws IOException {
    if (position < 0 || length < 0 || length > size - position) {
      throw endsInside(what);
    }
  }

  private static IOException endsInside(String what) {
    return new IOException("the file ends inside " + what);
  }
}
