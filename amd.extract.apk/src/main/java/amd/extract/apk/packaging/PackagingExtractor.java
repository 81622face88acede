package amd.extract.apk.packaging;

import amd.api.sample.Extractor;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.extract.apk.AppExtractor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/**
 * Looks over an app without inflating it: for signs of tampering, for embedded code, and for DEX
 * files that are plainly broken, which no model might otherwise open.
 */
@Component(service = Extractor.class)
public final class PackagingExtractor extends AppExtractor<Packaging> {
  public PackagingExtractor() {
    super(Packaging.class);
  }

  @Override
  protected Optional<Packaging> read(AppFile app, Consumer<Problem> problems) throws IOException {
    app.loose().problems().forEach(problems);

    requireSoundCode(app, problems);
    if (app.modules().size() == 1
        && app.loose().problems().isEmpty()
        && isPieceOfAnApp(app.modules().get(0))) {
      problems.accept(
          new Problem(
              Problem.UNREADABLE,
              "it is one split of an app; scan it with its base, in a folder or an archive of their own"));
    }
    Set<String> tampering = new LinkedHashSet<>();
    List<String> embedded = new ArrayList<>(app.loose().files().keySet());
    for (Module module : app.modules()) {
      module
          .suspects(failure -> problems.accept(module.problem(failure)))
          .keySet()
          .forEach(entry -> embedded.add(module.path(entry.name())));
      // Any archiver may have made a bundle or a JAR, and Android installs neither.
      if (module.isApk() && module.isApp()) {
        tampering.addAll(Tampering.signs(module));
      }
    }
    return Optional.of(new Packaging(List.copyOf(tampering), embedded));
  }

  /**
   * A split of languages or pictures can do nothing. One with code or permissions cannot be judged
   * without its base.
   */
  private static boolean isPieceOfAnApp(Module apk) throws IOException {
    try {
      return apk.isSplit()
          && (!apk.code().isEmpty()
              || apk.manifest()
                  .root()
                  .children()
                  .anyMatch(element -> element.tag().startsWith("uses-permission")));
    } catch (IndexOutOfBoundsException e) {
      throw Module.damagedManifest(e);
    }
  }

  private static void requireSoundCode(AppFile app, Consumer<Problem> problems) {
    try {
      for (DexFile file : app.dexFiles()) {
        try {
          file.requireHeader();
        } catch (IOException e) {
          problems.accept(Problem.of(e));
        }
      }
    } catch (IOException pastALimit) {
      problems.accept(Problem.of(pastALimit));
    }
  }
}
