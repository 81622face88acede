package amd.extract.apk.packaging;

import amd.extract.apk.limit.Allowance;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import java.io.IOException;
import java.util.Optional;

/** What a file or an entry holds, by its first bytes. */
enum Content {
  /** DEX, or a ZIP archive. */
  CODE,
  /** It may be those, once gzip is undone, as any app can do with Android's own classes. */
  GZIPPED_CODE,
  /** An archive that we cannot open. */
  OTHER_ARCHIVE,
  /** Gzip whose start is none of those, or is damaged. */
  GZIPPED_DATA,
  DATA;

  static Content of(Start start) throws IOException {
    byte[] head = start.head(Magic.BYTES);
    if (!Magic.isGzip(head)) {
      return ofPlain(head);
    }
    Optional<byte[]> inner = Gzip.peek(start).filter(plain -> !Magic.isGzip(plain));
    return switch (inner.map(Content::ofPlain).orElse(CODE)) {
      case CODE -> GZIPPED_CODE;
      case OTHER_ARCHIVE -> OTHER_ARCHIVE;
      default -> GZIPPED_DATA;
    };
  }

  private static Content ofPlain(byte[] head) {
    if (Magic.isCode(head)) {
      return CODE;
    }
    return Magic.isOtherArchive(head) ? OTHER_ARCHIVE : DATA;
  }

  boolean mayBeCode() {
    return this == CODE || this == GZIPPED_CODE;
  }

  /** How to get at an entry that has this content. */
  Unpacking unpacking(Archive archive, Entry entry, Allowance allowance) {
    return this == GZIPPED_CODE
        ? () -> Gzip.undo(archive.unpack(entry), entry.name(), allowance)
        : () -> archive.unpack(entry);
  }
}
