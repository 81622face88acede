package amd.extract.apk.manifest;

import amd.api.sample.Problem;
import amd.extract.apk.resource.Element;
import amd.extract.apk.resource.ResourceTable;
import amd.extract.apk.resource.Value;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a manifest's values. The resource table is large, so it is read only if one needs it.
 */
final class References {
  private static final String TABLE = "resources.arsc";
  private static final int MAX_TABLE_MEGABYTES = 128;

  private final Archive archive;
  private final Consumer<Problem> problems;
  private @Nullable ResourceTable table;
  private boolean failed;

  References(Archive archive, Consumer<Problem> problems) {
    this.archive = archive;
    this.problems = problems;
  }

  /** An attribute's text; an integer or a boolean is a decimal number. */
  Optional<String> text(Element element, int attribute) {
    return element.attribute(attribute).flatMap(value -> value.literal().or(() -> resolve(value)));
  }

  private Optional<String> resolve(Value reference) {
    try {
      if (table == null && !failed) {
        Entry entry = archive.find(TABLE).orElseThrow(() -> new IOException(TABLE + " is missing"));
        table = new ResourceTable(archive.read(entry, MAX_TABLE_MEGABYTES));
      }
      return table == null ? Optional.empty() : table.resolve(reference);
    } catch (IOException e) {
      problems.accept(Problem.of(e));
    } catch (IndexOutOfBoundsException e) {
      problems.accept(new Problem(Problem.UNREADABLE, TABLE + " is cut off or damaged"));
    }
    failed = true;
    return Optional.empty();
  }
}
