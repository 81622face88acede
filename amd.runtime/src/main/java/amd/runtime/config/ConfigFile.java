package amd.runtime.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads a properties file whose keys are {@code SECTION.KEY}. */
final class ConfigFile {
  /** The start of a plugin's section, which has its name as a second word. */
  static final String PLUGIN = "plugin.";

  private ConfigFile() {}

  /** The values by section and key. A key without a dot is in the section with no name. */
  static Map<String, Map<String, String>> read(Path file) throws IOException {
    Properties properties = new Properties();
    properties.load(
        new StringReader(new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\\uFEFF", "")));
    Map<String, Map<String, String>> sections = new TreeMap<>();
    for (String name : properties.stringPropertyNames()) {
      int dot = name.indexOf('.', name.startsWith(PLUGIN) ? PLUGIN.length() : 0);
      sections
          .computeIfAbsent(name.substring(0, Math.max(0, dot)), section -> new TreeMap<>())
          .put(name.substring(dot + 1), properties.getProperty(name));
    }
    return sections;
  }
}
