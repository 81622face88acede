package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** bnd's baselining: a package's version must say how it differs from the last release. */
class BaselineTest {
  private static final Path RELEASED = Checkout.ROOT.resolve("cnf/released/amd.api.jar");

  private static List<String> mismatches(Jar built) throws Exception {
    try (Jar released = new Jar(RELEASED.toFile());
        Processor reporter = new Processor()) {
      return new Baseline(reporter, new DiffPluginImpl())
          .baseline(built, released, null).stream()
              .filter(info -> info.mismatch)
              .map(info -> info.packageName + " needs the version " + info.suggestedVersion)
              .toList();
    }
  }

  @Test
  void theApisVersionsMatchItsChanges() throws Exception {
    try (Jar built = new Jar(Checkout.jar("amd.api").toFile())) {
      assertThat(mismatches(built)).isEmpty();
    }
  }

  @Test
  void aTypeThatIsTakenAwayIsNoticed() throws Exception {
    try (Jar broken = new Jar(RELEASED.toFile())) {
      broken.remove("amd/api/stage/ModelName.class");

      assertThat(mismatches(broken))
          .singleElement()
          .asString()
          .startsWith("amd.api.stage needs the version");
    }
  }
}
