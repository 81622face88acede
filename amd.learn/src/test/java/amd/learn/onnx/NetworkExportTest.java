package amd.learn.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.learn.Case;
import amd.learn.Layout;
import amd.learn.Lesson;
import amd.lib.ort.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkExportTest {
  private static final int CLASSES = 3;

  private static MultiLayerNetwork network(String kind) {
    Layout layout = new Layout(0.01, 1);
    switch (kind) {
      case "picture" ->
          layout
              .picture(5, 6)
              .convolution(3, false, false)
              .convolution(4, false, false)
              .dense(7, 0.2);
      case "row" ->
          layout.picture(1, 30).convolution(3, true, true).convolution(4, true, true).dense(7, 0.2);
      default -> layout.sequence(10, 4, 7, kind.equals("pooled"));
    }
    return layout.softmax(CLASSES, 0.2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"picture", "row", "pooled", "last"})
  void aTrainedNetworkGivesTheSameProbabilitiesOnOnnxRuntime(String kind) throws IOException {
    Random random = new Random(1);
    List<Case> cases = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      float[] values = new float[kind.matches("pooled|last") ? 1 + i % 6 : 30];
      for (int j = 0; j < values.length; j++) {
        values[j] = random.nextInt(10);
      }
      cases.add(new Case(values, i % CLASSES, 1));
    }
    MultiLayerNetwork network = network(kind);
    Lesson lesson = new Lesson(cases, cases, CLASSES, 1);
    lesson.teach(network, 1, step -> {});

    float[][] expected = lesson.predict(network, cases);

    assertThat(expected[0]).isNotEqualTo(expected[1]);
    try (Session session = Session.onCpu(NetworkExport.of(network))) {
      for (int i = 0; i < cases.size(); i++) {
        List<float[]> outputs = session.run(List.of(cases.get(i).values()));
        assertThat(outputs.get(0)).containsExactly(expected[i], within(1e-4f));
        assertThat(outputs.get(1)).hasSize(7);
      }
    }
  }
}
