package amd.extract.apk.dex;

import amd.api.internal.Platform;
import amd.api.sample.ApiCalls;
import amd.api.sample.Problem;
import amd.extract.apk.packaging.AppFile;
import com.android.tools.smali.dexlib2.dexbacked.DexBackedDexFile;
import com.android.tools.smali.dexlib2.dexbacked.raw.ClassDefItem;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The platform methods that one app refers to. A DEX file's table of method ids has them all, so
 * the code need not be walked. The exception is a platform class that the file defines too: Android
 * ignores the stub, so a call to it is a platform call, but its mere definition is not.
 *
 * <p>Inflating is most of the work, so whoever goes through the code anyway collects them on the
 * way.
 */
final class PlatformCalls {
  private final AppFile app;
  private final Platform platform;
  private final Set<String> calls = new HashSet<>();
  private boolean collected;

  private PlatformCalls(AppFile app, Platform platform) {
    this.app = app;
    this.platform = platform;
  }

  static PlatformCalls of(AppFile app, Platform platform) {
    return app.shared(PlatformCalls.class, () -> new PlatformCalls(app, platform));
  }

  /** Goes through the code, unless that was done. */
  ApiCalls list(Consumer<Problem> problems) throws IOException {
    if (!collected) {
      collectWhile(problems, dex -> {});
    }
    return new ApiCalls(calls);
  }

  /**
   * Goes through the code with another visitor. What stops one of the two does not stop the other.
   */
  void collectWhile(Consumer<Problem> problems, Consumer<DexBackedDexFile> other)
      throws IOException {
    DexFiles.visit(
        app,
        problems,
        dex -> {
          try {
            if (!collected) {
              collect(dex);
            }
          } finally {
            other.accept(dex);
          }
        });
    collected = true;
  }

  private void collect(DexBackedDexFile dex) {

    BitSet defined = definedTypes(dex);
    BitSet invoked = null;
    // Method ids are sorted by class, so each class is looked up once.
    int type = -1;
    Optional<String> owner = Optional.empty();
    for (int method = 0; method < dex.getMethodSection().size(); method++) {
      if (type != Names.owner(dex, method)) {
        type = Names.owner(dex, method);
        owner = platformClass(Names.ofType(dex, type));
      }
      if (owner.isEmpty()) {
        continue;
      }
      if (defined.get(type)) {
        invoked = invoked == null ? invokedMethods(dex) : invoked;
        if (!invoked.get(method)) {
          continue;
        }
      }
      calls.add(owner.get() + "." + Names.ofMethod(dex, method));
    }
  }

  /** The binary name for a descriptor such as {@code Landroid/os/Build;}, if Android has it. */
  private Optional<String> platformClass(String descriptor) {
    if (!descriptor.startsWith("L") || !descriptor.endsWith(";")) {
      return Optional.empty();
    }
    return Optional.of(descriptor.substring(1, descriptor.length() - 1).replace('/', '.'))
        .filter(platform::hasClass);
  }

  private static BitSet definedTypes(DexBackedDexFile dex) {
    BitSet defined = new BitSet();
    for (int i = 0; i < dex.getClassSection().size(); i++) {
      int type =
          dex.getBuffer()
              .readSmallUint(dex.getClassSection().getOffset(i) + ClassDefItem.CLASS_OFFSET);
      defined.set(Objects.checkIndex(type, dex.getTypeSection().size()));
    }
    return defined;
  }

  private static BitSet invokedMethods(DexBackedDexFile dex) {
    BitSet invoked = new BitSet();
    Bytecode.walk(
        dex,
        (opcode, offset) -> {
          int callee = Bytecode.callee(dex, opcode, offset);
          if (callee >= 0) {
            invoked.set(callee);
          }
        });
    return invoked;
  }
}
