package amd.extract.apk.dex;

import com.android.tools.smali.dexlib2.dexbacked.DexBackedDexFile;
import com.android.tools.smali.dexlib2.dexbacked.DexReader;
import com.android.tools.smali.dexlib2.dexbacked.raw.MethodIdItem;

/**
 * The names in a DEX file. dexlib2 makes room for as long a string as the file claims, and any
 * number of ids can share one, so a long name is never decoded.
 */
final class Names {
  /** Longer than that of any class or method of Android's. */
  private static final int MAX_LENGTH = 300;

  private static final String TOO_LONG = "(a long name)";

  private Names() {}

  /** A descriptor, such as {@code Landroid/os/Build;}. */
  static String ofType(DexBackedDexFile dex, int type) {
    return string(dex, dex.getBuffer().readSmallUint(dex.getTypeSection().getOffset(type)));
  }

  /** Without its class. */
  static String ofMethod(DexBackedDexFile dex, int method) {
    return string(
        dex,
        dex.getBuffer()
            .readSmallUint(dex.getMethodSection().getOffset(method) + MethodIdItem.NAME_OFFSET));
  }

  /** The type of a method's class. */
  static int owner(DexBackedDexFile dex, int method) {
    return dex.getBuffer()
        .readUshort(dex.getMethodSection().getOffset(method) + MethodIdItem.CLASS_OFFSET);
  }

  private static String string(DexBackedDexFile dex, int index) {
    DexReader<?> data =
        dex.getDataBuffer()
            .readerAt(dex.getBuffer().readSmallUint(dex.getStringSection().getOffset(index)));
    int length = data.readSmallUleb128();
    return length > MAX_LENGTH ? TOO_LONG : data.readString(length);
  }
}
