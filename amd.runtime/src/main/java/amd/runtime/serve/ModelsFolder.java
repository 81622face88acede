package amd.runtime.serve;

import amd.api.sample.Problem;
import amd.api.scan.StageInfo;
import amd.api.stage.Fusion;
import amd.api.stage.FusionLoader;
import amd.api.stage.ModelLoader;
import amd.api.stage.ModelName;
import amd.api.stage.Stage;
import amd.runtime.scan.Provided;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Loads all of a models folder, or none of it. */
public final class ModelsFolder {
  private ModelsFolder() {}

  /** Takes all services, best first, and returns the stages and any fusion. */
  public static List<Provided<?>> load(Path folder, List<Provided<?>> services) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException("cannot load models from " + folder + ": no such folder");
    }
    List<Path> files;
    try (Stream<Path> listing = Files.list(folder)) {
      files = listing.filter(ModelsFolder::isModel).sorted().toList();
    }
    if (files.isEmpty()) {
      throw new IOException(
          "cannot load models from "
              + folder
              + ": it has no file named ROLE.KIND"
              + ModelName.SUFFIX
              + "; amd train writes them");
    }
    Map<String, Provided<?>> byRole = new LinkedHashMap<>();
    for (Path file : files) {
      try {
        Provided<?> stage = loadFile(file, services);
        if (byRole.putIfAbsent(stage.name(), stage) != null) {
          close(List.of(stage));
          throw new IOException("the folder has another model for the role " + stage.name());
        }
      } catch (IOException e) {
        close(byRole.values());
        throw new IOException("cannot load " + file + ": " + Problem.of(e).message(), e);
      } catch (RuntimeException | LinkageError e) {
        close(byRole.values());
        throw new IOException("cannot load " + file + ": " + e, e);
      }
    }
    List<Provided<?>> loaded = List.copyOf(byRole.values());
    requireTreesAtHome(folder, loaded, services);
    return loaded;
  }

  /** Or they would stand by, and the user would never know. */
  private static void requireTreesAtHome(
      Path folder, List<Provided<?>> loaded, List<Provided<?>> services) throws IOException {
    Optional<Provided<Stage>> trees = Provided.firstStage(Stage.TREES, loaded);
    Optional<Provided<Stage>> deep =
        Provided.firstStage(Stage.STATIC, loaded)
            .or(() -> Provided.firstStage(Stage.STATIC, services));
    if (trees.isPresent()
        && deep.isPresent()
        && !trees.get().model().belongsWith(deep.get().model())) {
      close(loaded);
      throw new IOException(
          "cannot load models from "
              + folder
              + ": its trees serve only beside the static model that they were trained with; put that in the folder too");
    }
  }

  /** Closes those models that hold something, such as native memory. */
  public static void close(Collection<Provided<?>> models) throws IOException {
    for (Provided<?> model : models) {
      if (model.service() instanceof Closeable open) {
        open.close();
      }
    }
  }

  /** macOS leaves a hidden {@code ._} twin beside each file on a foreign disk. */
  private static boolean isModel(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(ModelName.SUFFIX) && !name.startsWith(".");
  }

  private static Provided<?> loadFile(Path file, List<Provided<?>> services) throws IOException {
    ModelName name =
        ModelName.of(file)
            .orElseThrow(() -> new IOException("its name is not ROLE.KIND" + ModelName.SUFFIX));

    if (!Files.isRegularFile(file)) {
      throw new IOException("it is not a regular file");
    }
    if (name.role().equals(StageInfo.FUSION)) {
      Provided<FusionLoader> loader = loader(FusionLoader.class, name, services);
      Fusion fusion = loader.service().load(file);
      return new Provided<>(Fusion.class, fusion, name.role(), loader.origin(), fusion.model());
    }
    Provided<ModelLoader> loader = loader(ModelLoader.class, name, services);
    Stage stage = loader.service().load(file);
    return new Provided<>(Stage.class, stage, name.role(), loader.origin(), stage.model());
  }

  private static <L> Provided<L> loader(Class<L> type, ModelName name, List<Provided<?>> services)
      throws IOException {
    return Provided.ofType(type, services).stream()
        .filter(candidate -> candidate.name().equals(name.kind()))
        .findFirst()
        .orElseThrow(
            () -> new IOException("no installed bundle loads models of kind " + name.kind()));
  }
}
