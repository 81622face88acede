package amd.server;

import amd.api.scan.Detector;
import amd.api.scan.StageInfo;
import amd.api.stage.Stage;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.store.Database;
import amd.server.store.Memory;
import amd.server.store.StorageException;
import amd.server.upload.Disk;
import amd.server.wire.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether the server should be sent scans. It is thread-safe. */
final class Readiness {
  /** Without these, every verdict would be unknown. */
  private static final List<String> NEEDED_ROLES = List.of(Stage.STATIC, StageInfo.FUSION);

  private final Detector detector;
  private final Disk disk;
  private final Database database;
  private volatile Optional<String> barrier = Optional.empty();

  /** Anyone may ask for it, so it names no file. */
  record Health(String status, List<String> reasons) {}

  Readiness(Detector detector, Disk disk, Database database) {
    this.detector = detector;
    this.disk = disk;
    this.database = database;
  }

  /** Refuses all scans and deployments from now on. */
  void bar(String reason) {
    barrier = Optional.of(reason);
  }

  /** Refuses a call if they are barred. */
  void require() {
    barrier.ifPresent(
        reason -> {
          throw Refusal.Status.UNAVAILABLE.because(reason);
        });
  }

  /** All that stands in the way. */
  List<String> reasons() {
    List<String> reasons = new ArrayList<>(barrier.stream().toList());
    List<String> served =
        detector.stages().stream().filter(StageInfo::serving).map(StageInfo::role).toList();
    NEEDED_ROLES.stream()
        .filter(role -> !served.contains(role))
        .forEach(role -> reasons.add("nothing serves the role " + role));
    if (disk.spare() <= 0) {
      reasons.add("the disk is full");
    }
    try {
      database.read(sql -> Memory.recall(sql, "release"));
    } catch (StorageException e) {
      reasons.add("the database cannot be read");
    }
    return reasons;
  }

  Answer answer(Call call) {
    List<String> reasons = reasons();
    return reasons.isEmpty()
        ? Answer.json(new Health("ready", reasons))
        : Answer.json(503, new Health("not-ready", reasons));
  }
}
