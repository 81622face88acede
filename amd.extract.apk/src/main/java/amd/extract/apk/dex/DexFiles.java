package amd.extract.apk.dex;

import amd.api.sample.Problem;
import amd.extract.apk.packaging.AppFile;
import amd.extract.apk.packaging.DexFile;
import com.android.tools.smali.dexlib2.dexbacked.DexBackedDexFile;
import com.android.tools.smali.dexlib2.dexbacked.raw.HeaderItem;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;

/** Goes through an app's DEX files, with one in memory at a time. */
final class DexFiles {
  /** From this version on, one file can hold several DEX files that share data. */
  private static final int CONTAINER_VERSION = 41;

  private DexFiles() {}

  /** dexlib2 keeps the constructor for a container's members to itself and its subclasses. */
  private static final class Member extends DexBackedDexFile {
    Member(byte[] container, int headerOffset) {
      super(null, container, 0, true, headerOffset);
    }
  }

  /**
   * Visits each DEX file. One that is damaged becomes a problem, and the others are still visited,
   * so that a broken file cannot hide what they hold.
   */
  static void visit(AppFile app, Consumer<Problem> problems, Consumer<DexBackedDexFile> visitor)
      throws IOException {
    for (DexFile entry : app.dexFiles()) {
      try {
        entry.read(bytes -> visitMembers(bytes, visitor));
      } catch (IOException e) {
        problems.accept(Problem.of(e));
      } catch (IndexOutOfBoundsException e) {
        problems.accept(
            new Problem(
                Problem.UNREADABLE, entry.name() + " is cut off, or points outside itself"));
      } catch (RuntimeException e) {
        problems.accept(
            new Problem(Problem.UNREADABLE, entry.name() + " is damaged: " + e.getMessage()));
      }
    }
  }

  private static void visitMembers(byte[] bytes, Consumer<DexBackedDexFile> visitor) {
    int offset = 0;
    do {
      DexBackedDexFile dex = new Member(bytes, offset);
      // Tables are sized by these counts, so none may be more than the file could hold.
      int largestCount = Math.max(dex.getTypeSection().size(), dex.getMethodSection().size());
      Objects.checkIndex(largestCount, bytes.length / Integer.BYTES);
      Objects.checkFromToIndex(HeaderItem.ITEM_SIZE, dex.getFileSize(), bytes.length - offset);
      visitor.accept(dex);
      offset += dex.getFileSize();
    } while (offset < bytes.length && HeaderItem.getVersion(bytes, 0) >= CONTAINER_VERSION);
  }
}
