package amd.bench;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Input;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.train.Example;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.model.dense.Affine;
import amd.stage.gru.model.Cell;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Times the recurrent network in the shapes that {@code gru-peer} uses: an epoch through the
 * trainer service, and 100 steps of the served cell. It prints one JSON line.
 */
@Component(property = "name=gru-speed")
public final class GruSpeed implements ToolProvider {
  private static final int SEQUENCES = 1228;
  private static final int STEPS = 100;
  private static final int WIDTH = 64;
  private static final int EPOCHS = 8;
  private static final int CALLS_PER_ROUND = 1000;
  private static final int ROUNDS = 15;

  private final Trainer trainer;
  private final Random random = new Random(1);
  private float[] lastState = {};

  @Activate
  public GruSpeed(@Reference(target = "(kind=gru)") Trainer trainer) {
    this.trainer = trainer;
  }

  @Override
  public String name() {
    return "gru-speed";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    out.printf(
        Locale.ROOT, "{\"serveMicros\": %d, \"epochMillis\": %d}%n", serveMicros(), epochMillis());
    return 0;
  }

  private long serveMicros() {
    Cell cell =
        new Cell(
            new Affine(matrix(2 * WIDTH, 2 * WIDTH), new float[2 * WIDTH]),
            new Affine(matrix(2 * WIDTH, WIDTH), new float[WIDTH]));
    float[][] inputs = matrix(STEPS, WIDTH);
    Runnable round =
        () -> {
          for (int call = 0; call < CALLS_PER_ROUND; call++) {
            lastState = new float[WIDTH];
            for (float[] input : inputs) {
              lastState = cell.next(input, lastState);
            }
          }
        };
    return TimeUnit.NANOSECONDS.toMicros(Stopwatch.bestNanos(ROUNDS, round)) / CALLS_PER_ROUND;
  }

  private float[][] matrix(int rows, int columns) {
    float[][] matrix = new float[rows][columns];
    for (float[] row : matrix) {
      for (int i = 0; i < columns; i++) {
        row[i] = (float) random.nextGaussian() / 8;
      }
    }
    return matrix;
  }

  /**
   * The trainer reports once an epoch. Its epoch also has a projection, and two rows to validate.
   */
  private long epochMillis() {
    Map<String, String> settings = new HashMap<>(trainer.settings());
    settings.putAll(Map.of("ngramLength", "1", "inputs", "" + WIDTH, "maxEpochs", "" + EPOCHS));
    List<Long> reports = new ArrayList<>();
    trainer.train(
        new TrainingSet(
            examples(SEQUENCES), examples(2), Set.of(), settings, Map.of(), Optional.empty(), 1),
        step -> reports.add(Stopwatch.nanos()));
    return TimeUnit.NANOSECONDS.toMillis(
        IntStream.range(1, reports.size())
            .mapToLong(i -> reports.get(i) - reports.get(i - 1))
            .min()
            .orElseThrow());
  }

  private List<Example> examples(int count) {
    List<Example> examples = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Trace trace = Stream.generate(this::step).limit(STEPS).toList()::forEach;
      examples.add(
          new Example(Input.facts("row", List.of()).with(Trace.class, trace), i % 2 == 0, 1));
    }
    return examples;
  }

  private Step step() {
    return new Step(
        OptionalLong.empty(),
        random
            .ints(4, 0, WIDTH)
            .mapToObj(i -> Event.of(Channel.CALLS, Event.Topic.SYSTEM, "call" + i))
            .toList());
  }
}
