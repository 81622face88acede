package amd.bench;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.train.Example;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Times an epoch of each network through its trainer, in the shapes that {@code torch-peer} has. It
 * prints the milliseconds of the belief network and of the GRU.
 */
@Component(property = "name=epoch-speed")
public final class EpochSpeed implements ToolProvider {
  private static final int ROWS = 5000;
  private static final int FLAGS = 200;
  private static final int SEQUENCES = 1228;
  private static final int STEPS = 100;
  private static final int WIDTH = 64;
  private static final String EPOCHS = "10";

  private final Trainer belief;
  private final Trainer recurrent;
  private final Random random = new Random(1);

  @Activate
  public EpochSpeed(
      @Reference(target = "(kind=dbn)") Trainer belief,
      @Reference(target = "(kind=gru)") Trainer recurrent) {
    this.belief = belief;
    this.recurrent = recurrent;
  }

  @Override
  public String name() {
    return "epoch-speed";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    out.println(
        millis(belief, Map.of("variance", "1", "pretrainEpochs", "0"), ROWS, this::flags)
            + " "
            + millis(
                recurrent,
                Map.of("ngramLength", "1", "inputs", "" + WIDTH),
                SEQUENCES,
                this::trace));
    return 0;
  }

  /** A trainer reports once an epoch, which also has two rows to validate. */
  private static long millis(
      Trainer trainer, Map<String, String> changes, int rows, Supplier<Input> row) {
    Map<String, String> settings = new HashMap<>(trainer.settings());
    settings.putAll(changes);
    settings.put("maxEpochs", EPOCHS);
    List<Example> all =
        IntStream.range(0, rows + 2).mapToObj(i -> new Example(row.get(), i % 2 == 0, 1)).toList();
    Set<String> features =
        IntStream.range(0, FLAGS).mapToObj(i -> "permission:" + i).collect(Collectors.toSet());
    List<Long> reports = new ArrayList<>();
    trainer.train(
        new TrainingSet(
            all.subList(0, rows),
            all.subList(rows, all.size()),
            features,
            settings,
            Map.of(),
            Optional.empty(),
            1),
        step -> reports.add(Race.cpuNanos()));
    return TimeUnit.NANOSECONDS.toMillis(
        IntStream.range(2, reports.size())
            .mapToLong(i -> reports.get(i) - reports.get(i - 1))
            .min()
            .orElseThrow());
  }

  private Input flags() {
    Set<String> names =
        random.ints(FLAGS / 5, 0, FLAGS).mapToObj(String::valueOf).collect(Collectors.toSet());
    return Input.facts("row", List.of(Manifest.of(Optional.of(names), Optional.empty())));
  }

  private Input trace() {
    return Input.facts("row", List.of())
        .with(Trace.class, Stream.generate(this::step).limit(STEPS).toList()::forEach);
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
