package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds a bundle from a few lines of Java. Its activator registers what they say. */
record Plugin(String registration, String apiRange, Map<String, String> headers) {
  private static final String SOURCE =
      """
      package plugin;
      import amd.api.sample.*; import amd.api.stage.*; import java.util.*; import org.osgi.framework.*;
      public class Activator implements BundleActivator {
        public void start(BundleContext context) throws Exception { %s }
        public void stop(BundleContext context) {}
        static void hang() {
          while (System.getProperty("plugin.wake") == null) { try { Thread.sleep(20); } catch (InterruptedException ignored) {} }
        }
      }
      """;

  static Plugin of(String registration) {
    return new Plugin(registration, "[1,2)", Map.of());
  }

  /** Takes the body of {@code assess(Sample sample)}. */
  static Plugin stage(String role, String body) {
    return of(
        "context.registerService(Stage.class, sample -> { "
            + body
            + " }, new Hashtable<>(Map.of(\"role\", \""
            + role
            + "\")));");
  }

  static Plugin scoring(String role, double score) {
    return stage(role, "return Assessment.Scored.of(" + score + ");");
  }

  /** Passes its probes, and does something else first for an input whose name starts with live. */
  static Plugin turning(String role, String misdeed) {
    return stage(
        role,
        "if (sample.name().startsWith(\"live\")) { "
            + misdeed
            + " } return Assessment.Scored.of(0.1);");
  }

  Plugin needingApi(String range) {
    return new Plugin(registration, range, headers);
  }

  Plugin with(String header, String value) {
    return new Plugin(registration, apiRange, Map.of(header, value));
  }

  Path writeTo(Path jar, Path scratch) throws IOException {
    Path build = Files.createTempDirectory(scratch, ".build");
    Path source =
        Files.writeString(build.resolve("Activator.java"), SOURCE.formatted(registration));
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-proc:none",
                    "-d",
                    build.toString(),
                    source.toString()))
        .isZero();
    java.util.jar.Manifest manifest = new java.util.jar.Manifest();
    Map.of(
            "Manifest-Version", "1",
            "Bundle-ManifestVersion", "2",
            "Bundle-SymbolicName", "plugin",
            "Bundle-Activator", "plugin.Activator",
            "Import-Package",
                "org.osgi.framework,amd.api.sample;amd.api.stage;version=\"" + apiRange + "\"")
        .forEach(manifest.getMainAttributes()::putValue);
    headers.forEach(manifest.getMainAttributes()::putValue);
    Files.createDirectories(jar.getParent());
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        Stream<Path> classes = Files.list(build.resolve("plugin"))) {
      for (Path file : classes.toList()) {
        out.putNextEntry(new JarEntry("plugin/" + file.getFileName()));
        Files.copy(file, out);
      }
    }
    return jar;
  }
}
