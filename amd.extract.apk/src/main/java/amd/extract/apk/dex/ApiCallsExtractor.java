package amd.extract.apk.dex;

import amd.api.sample.ApiCalls;
import amd.api.sample.Extractor;
import amd.api.sample.Platform;
import amd.api.sample.Problem;
import amd.extract.apk.AppExtractor;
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
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Lists the platform methods that an app refers to. A DEX file's table of method ids has them all,
 * so the code need not be walked. The exception is a platform class that the file defines too:
 * Android ignores the stub, so a call to it is a platform call, but its mere definition is not.
 */
@Component(service = Extractor.class)
public final class ApiCallsExtractor extends AppExtractor<ApiCalls> {
  private final Platform platform;

  @Activate
  public ApiCallsExtractor(@Reference Platform platform) {
    super(ApiCalls.class);
    this.platform = platform;
  }

  @Override
  protected Optional<ApiCalls> read(AppFile app, Consumer<Problem> problems) throws IOException {
    Set<String> calls = new HashSet<>();
    DexFiles.visit(app, problems, dex -> collect(dex, calls));
    return Optional.of(new ApiCalls(calls));
  }

  private void collect(DexBackedDexFile dex, Set<String> calls) {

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
