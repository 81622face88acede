package amd.extract.apk.manifest;

import amd.api.sample.Problem;
import amd.extract.apk.packaging.Module;
import amd.extract.apk.resource.Element;
import amd.extract.apk.resource.Resources;
import amd.extract.apk.resource.Value;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a manifest's values. The resource table is large, so it is read only if one needs it.
 */
final class References {
  private final Module module;
  private final Consumer<Problem> problems;
  private @Nullable Resources table;
  private boolean failed;

  References(Module module, Consumer<Problem> problems) {
    this.module = module;
    this.problems = problems;
  }

  /** An attribute's text; an integer or a boolean is a decimal number. */
  Optional<String> text(Element element, int attribute) {
    return element.attribute(attribute).flatMap(value -> value.literal().or(() -> resolve(value)));
  }

  private Optional<String> resolve(Value reference) {
    try {
      table = table == null && !failed ? module.resources() : table;
      return table == null ? Optional.empty() : table.resolve(reference);
    } catch (IOException e) {
      problems.accept(module.problem(e));
    } catch (IndexOutOfBoundsException e) {
      problems.accept(
          module.problem(new IOException("its table of resources is cut off or damaged", e)));
    }
    failed = true;
    return Optional.empty();
  }
}
