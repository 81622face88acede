package amd.extract.facts;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Stops a record that is too long to hold, before it has filled the heap. */
final class RecordMeter extends FilterInputStream {
  /** Parsed JSON can take twenty times its text. The facts of the largest apps have about 1 MB. */
  private static final long MAX_MEGABYTES =
      Math.max(1, (Runtime.getRuntime().maxMemory() >> 20) / 64);

  private long bytes;

  RecordMeter(InputStream in) {
    super(in);
  }

  /** Says that the next record starts. */
  void restart() {
    bytes = 0;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (bytes > MAX_MEGABYTES << 20) {
      throw new ProblemException(
          Problem.LIMIT,
          "a record is past the limit of "
              + MAX_MEGABYTES
              + " MB, and the rest is not read; to raise it, give Java a larger heap");
    }
    int read = in.read(buffer, offset, length);
    bytes += read;
    return read;
  }
}
