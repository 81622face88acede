package amd.alt.onnx;

import amd.model.feature.FeatureGroup;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a user says of a graph that was trained elsewhere, in a properties file.
 *
 * @param graph the ONNX file, which lies beside it
 * @param features by their full names, in the order of the graph's one input
 * @param output the name of the output to read; if empty, the last
 * @param logits whether that holds logits, and not probabilities
 */
record Description(
    Path graph,
    List<String> features,
    Optional<String> output,
    boolean logits,
    OptionalDouble malwareShare) {
  private static final List<String> KEYS =
      List.of("graph", "features", "output", "values", "malwareShare");

  static Description read(Path file) throws IOException {
    Properties said = new Properties();
    said.load(new StringReader(Files.readString(file).replaceFirst("^\\uFEFF", "")));
    UnaryOperator<String> value = key -> said.getProperty(key, "").strip();
    for (String key : said.stringPropertyNames()) {
      require(
          KEYS.contains(key),
          "it has the key " + key + ", which is none of " + String.join(", ", KEYS));
    }
    Path graph = file.resolveSibling(value.apply("graph"));
    require(
        Objects.equals(graph.getParent(), file.getParent()) && Files.isRegularFile(graph),
        "its key graph must name an ONNX file in the same folder");
    List<String> features = List.of(value.apply("features").split("\\s*,\\s*"));
    for (String feature : features) {
      require(
          FeatureGroup.of(feature).isPresent(),
          "\"" + feature + "\" in its features is not like permission:android.permission.SEND_SMS");
    }
    require(Set.copyOf(features).size() == features.size(), "it names a feature twice");
    require(
        value.apply("values").matches("(?i)probabilities|logits"),
        "its key values must say whether the graph gives probabilities or logits");
    String share = value.apply("malwareShare");
    require(
        share.matches("(0?\\.0*[1-9]\\d*)?"),
        "its malwareShare must be between 0 and 1, such as 0.3");
    return new Description(
        graph,
        features,
        Optional.of(value.apply("output")).filter(name -> !name.isEmpty()),
        value.apply("values").equalsIgnoreCase("logits"),
        share.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(share)));
  }

  private static void require(boolean holds, String otherwise) throws IOException {
    if (!holds) {
      throw new IOException(otherwise);
    }
  }
}
