package amd.server.control;

import amd.api.rollout.Deployer;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.api.scan.StageInfo;
import amd.report.RolloutSummary;
import amd.server.access.Audit;
import amd.server.access.Caller;
import amd.server.queue.Judge;
import amd.server.store.Database;
import amd.server.store.Memory;
import amd.server.store.StorageException;
import amd.server.wire.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The deployer as the server uses it. It knows who asked for each change. It is thread-safe. */
public final class LiveModels {
  private final Deployer deployer;
  private final Database database;
  private final Audit audit;

  /** The deployer tells of a change on the thread that made it, which a watched folder's is not. */
  @SuppressWarnings("ThreadLocalUsage") // Each server has its own callers.
  private final ThreadLocal<String> actor = ThreadLocal.withInitial(() -> Audit.SERVER);

  /** Something that is asked of the deployer. */
  public interface Change {
    /** Makes it, and returns the version that it was about. */
    Deployment applyTo(Deployer deployer) throws IOException;
  }

  public LiveModels(Deployer deployer, Database database, Judge judge, Consumer<String> troubles) {
    this.deployer = deployer;
    this.database = database;
    audit = new Audit(database);
    deployer.listen(
        changed -> {
          judge.forget();
          String detail =
              RolloutSummary.state(changed)
                  + changed.reason().map(reason -> ": " + reason).orElse("");
          if (changed.reason().isPresent() && actor.get().equals(Audit.SERVER)) {
            troubles.accept(changed.id() + " is " + detail);
          }
          try {
            audit.add(actor.get(), Audit.Topic.MODEL, changed.id(), detail);
          } catch (StorageException e) {
            troubles.accept(
                "the audit log lacks that "
                    + changed.id()
                    + " is "
                    + detail
                    + ", since "
                    + e.getMessage());
          }
        });
  }

  /**
   * Watches some folders. Stored state outranks them, so a promoted model outlives a restart, but
   * for a models folder that the last start did not name: that is a new wish.
   */
  public void watch(List<Path> folders, Optional<Path> namedModels) throws IOException {
    for (Path folder : folders) {
      deployer.deployAll(folder, true);
    }
    String named =
        namedModels.map(folder -> folder.toAbsolutePath().normalize().toString()).orElse("");
    if (namedModels.isPresent()) {
      deployer.deployAll(namedModels.get(), true);
      if (!database.read(sql -> Memory.recall(sql, "models")).orElse("").equals(named)) {
        deployer.deploy(namedModels.get(), Traffic.all());
      }
    }
    database.write(sql -> Memory.change(sql, "models", named));
  }

  /** Audits the built-in stages, which change only with the release. */
  public void noteRelease(List<StageInfo> stages) {
    String serving =
        stages.stream()
            .filter(StageInfo::serving)
            .map(
                stage ->
                    stage.role()
                        + " "
                        + stage.bundle()
                        + " "
                        + stage.version()
                        + " "
                        + stage.model().id())
            .collect(Collectors.joining(", "));
    database.writeDurably(
        sql -> {
          if (Memory.change(sql, "release", serving)) {
            Audit.add(sql, Audit.SERVER, Audit.Topic.MODEL, "built-in stages", serving);
          }
        });
  }

  /**
   * Makes a change in a caller's name. One that fails is audited too, and is a refusal with a
   * status.
   */
  public Deployment change(Caller caller, String name, Refusal.Status ifFailed, Change change) {
    actor.set(caller.name());
    try {
      return change.applyTo(deployer);
    } catch (IOException e) {
      audit.add(caller.name(), Audit.Topic.MODEL, name, "a change failed: " + e.getMessage());
      throw ifFailed.because(String.valueOf(e.getMessage()));
    } finally {
      actor.remove();
    }
  }

  /** Whether any version has a name or an id. */
  public boolean knows(String name) {
    return deployer.deployments().stream()
        .anyMatch(each -> each.name().equals(name) || each.id().equals(name));
  }
}
