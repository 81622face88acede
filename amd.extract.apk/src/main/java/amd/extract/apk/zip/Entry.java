package amd.extract.apk.zip;

/**
 * A record of the central directory, which Android trusts over the local headers.
 *
 * @param nameBytes the length of the name as it is stored
 * @param headerOffset where its local header starts in the file
 */
public record Entry(
    String name,
    int nameBytes,
    int method,
    boolean encryptionFlag,
    int crc,
    long compressedSize,
    long size,
    long headerOffset) {
  static final int STORED = 0;
  static final int DEFLATED = 8;

  /** Whether it is stored or deflated, the only methods that build tools use. */
  public boolean hasKnownMethod() {
    return method == STORED || method == DEFLATED;
  }
}
