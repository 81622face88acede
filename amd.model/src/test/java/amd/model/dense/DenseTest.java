package amd.model.dense;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class DenseTest {
  @Property(seed = "1")
  void theFastActivationsAreCloseToTheExactOnes(
      @ForAll @DoubleRange(min = -30, max = 30) double x) {
    assertThat((double) Squash.tanh(new float[] {(float) x})[0])
        .isCloseTo(Math.tanh(x), within(1e-6));
    assertThat((double) Squash.sigmoid(new float[] {(float) x})[0])
        .isCloseTo(Logistic.sigmoid(x), within(1e-6));
  }

  @Property(seed = "1")
  void aDenseAndASparseInputGiveThePlainSum(
      @ForAll @Size(max = 20) List<@IntRange(min = -1, max = 3) Integer> values) {
    float[] input = new float[values.size()];
    float[][] weights = new float[values.size()][];
    float expected = 5;
    for (int i = 0; i < input.length; i++) {
      input[i] = values.get(i);
      weights[i] = new float[] {i + 1};
      expected += input[i] * (i + 1);
    }
    Affine map = new Affine(weights, new float[] {5});

    assertThat(map.apply(input)).containsExactly(expected);
    assertThat(map.apply(IntStream.range(0, input.length).toArray(), input))
        .containsExactly(expected);
  }
}
