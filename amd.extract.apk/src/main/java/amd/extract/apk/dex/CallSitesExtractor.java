package amd.extract.apk.dex;

import amd.api.internal.CallSites;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.extract.apk.AppExtractor;
import amd.extract.apk.packaging.AppFile;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.dexbacked.DexBackedDexFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Finds the methods that call given platform methods, by walking the code. */
@Component(service = Extractor.class)
public final class CallSitesExtractor extends AppExtractor<CallSites> {
  private static final int MAX_CALLERS = 5;

  public CallSitesExtractor() {
    super(CallSites.class);
  }

  @Override
  protected Optional<CallSites> read(AppFile app, Consumer<Problem> problems) {
    return Optional.of(
        wanted -> {
          Map<String, List<String>> callers = new HashMap<>();
          try {
            DexFiles.visit(app, problems, dex -> collect(dex, wanted, callers));
          } catch (IOException e) {
            problems.accept(Problem.of(e));
          }
          return callers;
        });
  }

  private static void collect(
      DexBackedDexFile dex, Set<String> wanted, Map<String, List<String>> callers) {
    BitSet callees = idsOf(dex, wanted);
    if (callees.isEmpty()) {
      return;
    }
    Bytecode.walk(
        dex,
        new Bytecode.Visitor() {
          private int caller;

          @Override
          public void method(int id) {
            caller = id;
          }

          @Override
          public void instruction(Opcode opcode, int offset) {
            int callee = Bytecode.callee(dex, opcode, offset);
            if (callee >= 0 && callees.get(callee)) {
              List<String> known =
                  callers.computeIfAbsent(name(dex, callee), call -> new ArrayList<>());
              if (known.size() < MAX_CALLERS && !known.contains(name(dex, caller))) {
                known.add(name(dex, caller));
              }
            }
          }
        });
  }

  /** Method ids are sorted by class, so only those of the wanted classes are named. */
  private static BitSet idsOf(DexBackedDexFile dex, Set<String> wanted) {
    Set<String> owners =
        wanted.stream()
            .map(
                call ->
                    "L"
                        + call.substring(0, Math.max(0, call.lastIndexOf('.'))).replace('.', '/')
                        + ";")
            .collect(Collectors.toSet());
    BitSet ids = new BitSet();
    int type = -1;
    boolean owns = false;
    for (int id = 0; id < dex.getMethodSection().size(); id++) {
      int next = Names.owner(dex, id);
      owns = next == type ? owns : owners.contains(Names.ofType(dex, next));
      type = next;
      ids.set(id, owns && wanted.contains(name(dex, id)));
    }
    return ids;
  }

  private static String name(DexBackedDexFile dex, int id) {
    return Names.ofType(dex, Names.owner(dex, id)).replaceAll("^L|;$", "").replace('/', '.')
        + "."
        + Names.ofMethod(dex, id);
  }
}
