package amd.alt.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.sample.Sample;
import amd.api.stage.Assessment;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import amd.lib.ort.Session;
import amd.model.dense.Logistic;
import amd.model.feature.FeatureGroup;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.zip.CRC32;

/** Serves a graph that was trained elsewhere. It gets each feature's own value, with no scaling. */
final class ExternalStage implements Stage, Closeable {
  private final Description description;
  private final Session session;
  private final ModelInfo model;
  private final int output;
  private final Map<FeatureGroup, Map<String, Integer>> positions =
      new EnumMap<>(FeatureGroup.class);

  ExternalStage(Provider provider, Description description) throws IOException {
    this.description = description;
    byte[] graph = Files.readAllBytes(description.graph());
    CRC32 checksum = new CRC32();
    checksum.update(graph);
    checksum.update(
        (description.features() + " " + description.output() + description.logits())
            .getBytes(UTF_8));
    model =
        new ModelInfo(
            ExternalLoader.KIND + "-" + HexFormat.of().toHexDigits((int) checksum.getValue()),
            description.malwareShare());
    for (int i = 0; i < description.features().size(); i++) {
      FeatureGroup group = FeatureGroup.of(description.features().get(i)).orElseThrow();
      positions
          .computeIfAbsent(group, g -> new HashMap<>())
          .put(group.unqualify(description.features().get(i)), i);
    }
    session = provider.open(graph);
    List<String> outputs = session.outputs();
    output = description.output().map(outputs::indexOf).orElse(outputs.size() - 1);
    List<Long> widths = session.widths();
    if (output < 0
        || widths.size() != 1
        || (widths.get(0) > 0 && widths.get(0) != description.features().size())) {
      session.close();
      throw new IOException(
          "it lists "
              + description.features().size()
              + " features"
              + description.output().map(name -> " and the output " + name).orElse("")
              + ", and the graph has inputs of the widths "
              + widths
              + " and the outputs "
              + outputs);
    }
  }

  @Override
  public Assessment assess(Sample sample) {
    float[] row = new float[description.features().size()];
    for (Map.Entry<FeatureGroup, Map<String, Integer>> group : positions.entrySet()) {
      ObjDoubleConsumer<String> put =
          (name, value) -> {
            Integer position = group.getValue().get(name);
            if (position != null) {
              row[position] = (float) value;
            }
          };
      if (!group.getKey().read(sample, put)) {
        return new Assessment.Abstained(
            "its features in the group "
                + group.getKey().name().toLowerCase(Locale.ROOT)
                + " were not observed");
      }
    }
    float[] values = session.run(List.of(row)).get(output);
    if (values.length != 1 && values.length != 2) {
      throw new IllegalStateException(
          "the graph's output has "
              + values.length
              + " numbers, and needs one, or two with malware last");
    }
    double last = values[values.length - 1];
    return Assessment.Scored.of(
        description.logits()
            ? Logistic.sigmoid(last - (values.length == 2 ? values[0] : 0))
            : last);
  }

  @Override
  public ModelInfo model() {
    return model;
  }

  @Override
  public void close() {
    session.close();
  }
}
