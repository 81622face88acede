package amd.train.measure;

import amd.api.internal.lab.Curves;
import amd.api.scan.Verdict;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The curves of one role over several runs. */
final class Plots {
  /** False alarms from 0.01% to all, evenly spaced in their logarithm. */
  private static final int DECADES = 4;

  private static final int POINTS = 100;

  private Plots() {}

  static Curves of(List<Ranking> runs) {
    List<Sweep> sweeps = runs.stream().map(run -> run.sweep(position -> 1)).toList();
    List<List<Ranking.Bin>> bins =
        IntStream.range(0, runs.size()).mapToObj(i -> runs.get(i).bins(sweeps.get(i))).toList();
    long caught = total(sweeps, sweep -> sweep.caught(Verdict.MONITOR_SCORE));
    long alarms = total(sweeps, sweep -> sweep.alarms(Verdict.MONITOR_SCORE));
    return new Curves(
        curve(
            sweeps,
            IntStream.rangeClosed(0, POINTS)
                .mapToDouble(i -> Math.pow(10, DECADES * (i - (double) POINTS) / POINTS)),
            Sweep::recallAt),
        curve(
            sweeps,
            IntStream.rangeClosed(1, POINTS).mapToDouble(i -> (double) i / POINTS),
            Sweep::precisionAt),
        IntStream.range(0, bins.get(0).size())
            .mapToObj(
                i -> bins.stream().map(run -> run.get(i)).reduce(Ranking.Bin::plus).orElseThrow())
            .filter(bin -> bin.weight() > 0)
            .map(bin -> new Curves.Point(bin.scores() / bin.weight(), bin.malware() / bin.weight()))
            .toList(),
        new Curves.Confusion(
            caught,
            total(sweeps, Sweep::malware) - caught,
            alarms,
            total(sweeps, Sweep::benign) - alarms));
  }

  private static List<Curves.Point> curve(
      List<Sweep> sweeps, DoubleStream grid, ToDoubleBiFunction<Sweep, Double> height) {
    return grid.mapToObj(
            x ->
                new Curves.Point(
                    x,
                    Bootstrap.mean(
                        sweeps.stream().mapToDouble(sweep -> height.applyAsDouble(sweep, x)))))
        .filter(point -> !Double.isNaN(point.y()))
        .toList();
  }

  private static long total(List<Sweep> sweeps, ToDoubleFunction<Sweep> count) {
    return Math.round(sweeps.stream().mapToDouble(count).sum());
  }
}
