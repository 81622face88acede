package amd.train.stages.onnx;

import amd.api.internal.lab.Destination;
import amd.api.internal.lab.Exporter;
import amd.api.sample.Problem;
import amd.api.stage.ModelName;
import amd.api.stage.Stage;
import amd.api.train.Release;
import amd.learn.onnx.Graph;
import amd.model.file.ModelsOutput;
import amd.model.file.StoredModel;
import amd.model.onnx.ExportedModel;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.gru.model.GruModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Exports a models folder. Beside each model goes its bare graph, for other runtimes. */
@Component
public final class OnnxExporter implements Exporter {
  private interface Builder<M> {
    ExportedModel.Inputs build(M model, Graph graph, Layers layers);
  }

  private record Job(Precision precision, double pruned, Path folder) {
    <M> void export(String role, StoredModel<M> source, Builder<M> builder) throws IOException {
      Graph graph = new Graph(precision);
      Layers layers = new Layers(graph, precision, pruned);
      ExportedModel.Inputs inputs = builder.build(source.model(), graph, layers);
      String how = precision.name().toLowerCase(Locale.ROOT) + ", pruned " + pruned;
      ExportedModel model =
          new ExportedModel(
              layers.isWithinTolerance() ? source.space() : source.space() + " " + how,
              inputs,
              graph.toBytes());
      Release release = source.release();
      List<String> provenance =
          Stream.concat(
                  release.provenance().stream(), Stream.of("export: " + source.id() + ", " + how))
              .toList();
      ExportedModel.FORMAT.write(
          new ModelName(role, ExportedModel.KIND).in(folder),
          model,
          new Release(release.calibration(), release.clearBelow(), provenance));
      Files.write(folder.resolve(role + ".onnx"), model.graph());
    }
  }

  @Override
  public List<Path> export(
      Optional<Path> models, Precision precision, double pruned, Destination destination)
      throws IOException {
    if (!(pruned >= 0 && pruned < 1)) {
      throw new IllegalArgumentException("--prune must be from 0 to below 1, such as 0.5 for half");
    }
    if (models.isPresent()
        && Files.exists(destination.models())
        && Files.isSameFile(models.get(), destination.models())) {
      throw new IOException(
          "--out must be another folder than --models, whose models it would replace");
    }
    try (ModelsOutput output = new ModelsOutput(destination)) {
      Job job = new Job(precision, pruned, output.path());
      if (models.isPresent()) {
        exportFolder(models.get(), job);
      } else {
        job.export(
            Stage.STATIC,
            BeliefNetwork.FORMAT.read(BeliefNetwork.class, "/amd/stage/dbn/default.model"),
            Networks::belief);
        job.export(
            Stage.DYNAMIC,
            GruModel.FORMAT.read(GruModel.class, "/amd/stage/gru/default.model"),
            Networks::recurrent);
      }
      return output.publish();
    }
  }

  private static void exportFolder(Path models, Job job) throws IOException {
    boolean any = false;
    for (Path file : ModelsOutput.models(models)) {
      ModelName name = ModelName.of(file).orElseThrow();
      try {
        switch (name.kind()) {
          case BeliefNetwork.KIND ->
              job.export(name.role(), BeliefNetwork.FORMAT.read(file), Networks::belief);
          case GruModel.KIND ->
              job.export(name.role(), GruModel.FORMAT.read(file), Networks::recurrent);
          default -> Files.copy(file, name.in(job.folder()));
        }
      } catch (IOException e) {
        throw new IOException("cannot export " + file + ": " + Problem.of(e).message(), e);
      }
      any |= name.kind().equals(BeliefNetwork.KIND) || name.kind().equals(GruModel.KIND);
    }
    if (!any) {
      throw new IOException(models + " has no belief network and no GRU to export");
    }
  }
}
