package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Which of our packages each bundle may import, besides the API. */
  private static final Map<String, List<String>> MAY_IMPORT =
      Map.ofEntries(
          Map.entry("amd.api", List.of()),
          Map.entry("amd.model", List.of()),
          Map.entry("amd.extract.apk", List.of()),
          Map.entry("amd.extract.facts", List.of()),
          Map.entry("amd.extract.trace", List.of()),
          Map.entry("amd.stage.gru", List.of("amd.model")),
          Map.entry("amd.stage.dtknn", List.of("amd.model")),
          Map.entry("amd.stage.dbn", List.of("amd.model")),
          Map.entry("amd.stage.trees", List.of("amd.model")),
          Map.entry("amd.explain", List.of()),
          Map.entry("amd.stage.fusion", List.of("amd.model")),
          Map.entry("amd.alt.onnx", List.of("amd.model", "amd.lib.ort")),
          Map.entry("amd.lib.ort", List.of()),
          Map.entry("amd.runtime", List.of()),
          Map.entry("amd.report", List.of()),
          Map.entry("amd.cli", List.of("amd.report")),
          Map.entry("amd.server", List.of("amd.report")),
          Map.entry("amd.train", List.of("amd.model")),
          Map.entry(
              "amd.train.stages",
              List.of(
                  "amd.model",
                  "amd.stage.dtknn.model",
                  "amd.stage.dbn.model",
                  "amd.stage.trees.model",
                  "amd.stage.gru.model",
                  "amd.stage.fusion.model",
                  "amd.learn",
                  "amd.lib.nd4j")),
          Map.entry("amd.learn", List.of("amd.model", "amd.lib.nd4j")),
          Map.entry("amd.addon.frequency", List.of("amd.model", "amd.learn")),
          Map.entry("amd.addon.image", List.of("amd.model", "amd.learn", "amd.lib.ort")),
          Map.entry("amd.addon.sequence", List.of("amd.model", "amd.learn", "amd.lib.ort")),
          Map.entry("amd.addon.traffic", List.of("amd.model", "amd.learn", "amd.lib.ort")),
          Map.entry("amd.lib.nd4j", List.of()));

  private static Map<String, List<String>> imports() throws IOException {
    Map<String, List<String>> imports = new HashMap<>();
    for (Path path :
        Stream.concat(
                Checkout.bundles("train").stream(),
                Stream.concat(
                        Stream.of("amd.server", "amd.alt.onnx", "amd.lib.ort"),
                        Addons.ROLES.stream().map(role -> "amd.addon." + role))
                    .map(Checkout::jar))
            .toList()) {
      try (JarFile jar = new JarFile(path.toFile())) {
        Attributes headers = jar.getManifest().getMainAttributes();
        String clauses =
            Objects.toString(headers.getValue("Import-Package"), "").replaceAll("\"[^\"]*\"", "");
        imports.put(
            headers.getValue("Bundle-SymbolicName"),
            Stream.of(clauses.split(","))
                .map(clause -> clause.split(";")[0])
                .filter(name -> !name.isEmpty())
                .toList());
      }
    }
    imports.keySet().removeIf(name -> !name.startsWith("amd."));
    return imports;
  }

  @Test
  void aBundleImportsOnlyWhatItsRowAllows() throws IOException {
    Map<String, List<String>> imports = imports();

    assertThat(imports.keySet()).isEqualTo(MAY_IMPORT.keySet());
    imports.forEach(
        (bundle, packages) -> {
          List<String> allowed = new ArrayList<>(MAY_IMPORT.get(bundle));
          allowed.addAll(List.of("amd.api", bundle));
          assertThat(packages)
              .as(bundle)
              .filteredOn(name -> name.startsWith("amd."))
              .allMatch(
                  name -> allowed.stream().anyMatch(root -> (name + ".").startsWith(root + ".")));
        });
  }

  @Test
  void noForeignTypeCrossesTheApi() throws IOException {
    assertThat(imports().get("amd.api")).allMatch(name -> name.startsWith("amd.api."));
  }

  @Test
  void theScannerHasNoNativeCodeAndUnderFiveMegabytesOfModels() throws IOException {
    List<JarEntry> entries = new ArrayList<>();
    for (Path path : Checkout.bundles("scan")) {
      try (JarFile jar = new JarFile(path.toFile())) {
        entries.addAll(jar.stream().toList());
      }
    }
    List<JarEntry> models =
        entries.stream().filter(entry -> entry.getName().endsWith(".model")).toList();

    assertThat(entries)
        .noneMatch(entry -> entry.getName().matches(".*\\.(so|dll|dylib)(\\.\\d+)*"));
    assertThat(models).hasSize(4);
    assertThat(models.stream().mapToLong(JarEntry::getSize).sum()).isLessThan(5_000_000);
  }
}
