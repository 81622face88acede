package amd.server;

import amd.api.internal.Server;
import amd.report.Quarantine;
import amd.server.access.Audit;
import amd.server.access.Tokens;
import amd.server.control.LiveModels;
import amd.server.control.LivePolicy;
import amd.server.history.History;
import amd.server.http.Answer;
import amd.server.http.Dispatcher;
import amd.server.http.Endpoint;
import amd.server.http.Operation;
import amd.server.http.Routes;
import amd.server.notify.Courier;
import amd.server.queue.Followers;
import amd.server.queue.Judge;
import amd.server.queue.ScanQueue;
import amd.server.queue.StoredJobs;
import amd.server.rest.AdminCalls;
import amd.server.rest.HistoryCalls;
import amd.server.rest.Intake;
import amd.server.rest.QuarantineCalls;
import amd.server.rest.ReviewCalls;
import amd.server.rest.ScanCalls;
import amd.server.rest.StageCalls;
import amd.server.review.LabelledFacts;
import amd.server.review.Labels;
import amd.server.review.Reviews;
import amd.server.store.Database;
import amd.server.upload.Disk;
import amd.server.upload.Uploads;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One server: it makes the parts, starts them in order, and stops them in the opposite one. */
final class Assembly implements Closeable {
  private static final Duration POLICY_PAUSE = Duration.ofMillis(250);
  private static final Duration RETENTION_PAUSE = Duration.ofSeconds(10);

  private final Engine engine;
  private final Settings settings;
  private final Server.Options options;
  private final Consumer<String> troubles;
  private final Metrics metrics = new Metrics();
  private final Map<String, Operation> operations = new HashMap<>();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  /** What most parts need. */
  private record Base(
      Home home,
      Database database,
      Uploads uploads,
      Disk disk,
      Readiness readiness,
      Judge judge,
      Chores chores) {}

  Assembly(Engine engine, Settings settings, Server.Options options, Consumer<String> troubles) {
    this.engine = engine;
    this.settings = settings;
    this.options = options;
    this.troubles = troubles;
  }

  /**
   * Returns once calls are answered. No job runs until all else has started, or a failed start
   * would count as its crash.
   */
  void start(Consumer<String> notices) throws IOException {
    Base base = openHome();
    Endpoint endpoint = own(new Endpoint(options.address(), settings.tls()));
    Intake intake =
        new Intake(
            base.readiness()::require, base.disk(), base.uploads(), settings.maxUploadMegabytes());
    Tokens tokens = new Tokens(base.database());
    operations.putAll(
        new AdminCalls(tokens, loadPolicy(base), new Audit(base.database())).operations());
    boolean whole = deployModels(base, intake);
    ScanQueue queue = assembleScanning(base, intake);
    Routes routes = new Routes();
    operations.put("getOpenApi", call -> Answer.of(200, Answer.JSON, routes.document()));
    operations.put("getHealth", base.readiness()::answer);
    operations.put("getMetrics", metrics::answer);
    addGauges(base, queue);
    setUpAdmin(tokens, base.home().root().resolve("admin.token"), notices);
    opened.push(
        () -> {
          base.readiness().bar("the server is stopping");
          queue.drain(settings.drainTime());
        });
    if (whole) {
      queue.start();
    }
    notices.accept(
        "serving on "
            + endpoint.start(new Dispatcher(routes, operations, tokens, metrics::count, troubles)));
  }

  private <T extends AutoCloseable> T own(T part) {
    opened.push(part);
    return part;
  }

  private Base openHome() throws IOException {
    Home home = own(new Home(options.home()));
    // SQLite unpacks its native library there, and a process that is killed cannot delete it.
    System.setProperty("org.sqlite.tmpdir", home.work().toString());
    Database database = own(new Database(home.folder("database").resolve("amd.sqlite")));
    Uploads uploads = new Uploads(home.folder("uploads"), database);
    Disk disk = new Disk(home::usableBytes, settings.reserveBytes());
    return new Base(
        home,
        database,
        uploads,
        disk,
        new Readiness(engine.detector(), disk, database),
        new Judge(engine.detector(), engine.inspector(), uploads),
        own(new Chores(troubles)));
  }

  private LivePolicy loadPolicy(Base base) throws IOException {
    LivePolicy.Source source =
        new LivePolicy.Source(
            options.policy().orElse(base.home().root().resolve("policy.txt")),
            options.policy().isPresent(),
            base.home().work().resolve("policy"));
    LivePolicy policy = new LivePolicy(engine.detector(), base.judge(), base.database(), source);
    base.chores().every(POLICY_PAUSE, policy::look);
    return policy;
  }

  /**
   * It returns whether all that last served is back. If not, the history can be read, and nothing
   * is scanned.
   */
  private boolean deployModels(Base base, Intake intake) throws IOException {
    LiveModels models = new LiveModels(engine.deployer(), base.database(), base.judge(), troubles);
    operations.putAll(
        new StageCalls(intake, base.home().work(), engine.detector(), engine.deployer(), models)
            .operations());
    models.noteRelease(engine.detector().stages());
    try {
      engine.deployer().open(base.home().root());
    } catch (IOException e) {
      troubles.accept("not ready: " + e.getMessage() + ", and restart");
      base.readiness().bar("the server lacks what last served a role; its log says what");
      return false;
    }
    List<Path> folders = new ArrayList<>(List.of(base.home().folder("plugins")));
    options.plugins().ifPresent(folders::add);
    folders.add(base.home().folder("models"));
    models.watch(folders, options.models());
    return true;
  }

  private ScanQueue assembleScanning(Base base, Intake intake) throws IOException {
    Database database = base.database();
    Reviews reviews = new Reviews(database, settings.samplePercent());
    Labels labels = new Labels(database, engine.deployer());
    LabelledFacts facts =
        new LabelledFacts(database, base.uploads(), engine.inspector(), engine.factsWriter());
    Quarantine quarantine = new Quarantine(base.home().folder("quarantine"));
    List<Courier> couriers =
        settings.listeners().stream()
            .map(listener -> own(new Courier(database, listener, troubles)))
            .toList();
    Followers followers =
        new Followers(
            Optional.of(quarantine).filter(on -> settings.quarantine()),
            couriers,
            settings.notified(),
            reviews,
            labels,
            engine.deployer(),
            metrics::count,
            troubles);
    ScanQueue queue =
        new ScanQueue(
            new StoredJobs(database, base.uploads(), followers),
            base.judge()::scan,
            settings.queue(),
            troubles);

    History history = new History(database);
    operations.putAll(new ScanCalls(intake, queue, history, engine.version()).operations());
    operations.putAll(new HistoryCalls(history, labels, engine.version()).operations());
    operations.putAll(new ReviewCalls(reviews, labels, facts).operations());
    operations.putAll(new QuarantineCalls(quarantine, new Audit(database)).operations());
    metrics.gauge("amd_reviews_waiting", "Apps in the review queue.", reviews::size);
    for (Courier courier : couriers) {
      metrics.gauge(
          "amd_" + courier.name() + "_backlog",
          "Reports that the receiver has not taken yet.",
          courier::backlog);
      courier.start();
    }

    Retention retention =
        new Retention(
            database,
            base.uploads(),
            settings.uploadsKept(),
            settings.historyKept(),
            couriers.stream().map(Courier::name).toList());
    base.chores().once(base.uploads()::deleteOrphans);
    base.chores().every(RETENTION_PAUSE, () -> retention.expire(Instant.now()));
    base.chores().every(RETENTION_PAUSE, facts::catchUp);
    return queue;
  }

  private void addGauges(Base base, ScanQueue queue) {
    Runtime jvm = Runtime.getRuntime();
    metrics.gauge(
        "amd_ready",
        "1 if the server should be sent scans.",
        () -> base.readiness().reasons().isEmpty() ? 1 : 0);
    metrics.gauge("amd_scans_pending", "Scans that wait or run.", () -> queue.tickets().size());
    metrics.gauge("amd_disk_spare_bytes", "Room for uploads.", base.disk()::spare);
    metrics.gauge(
        "amd_heap_used_bytes",
        "The heap in use, with its garbage.",
        () -> jvm.totalMemory() - jvm.freeMemory());
  }

  private void setUpAdmin(Tokens tokens, Path file, Consumer<String> notices) throws IOException {
    if (options.adminToken().isPresent()) {
      tokens.adoptAdmin(options.adminToken().get(), file);
    } else if (tokens.ensureAdmin(file)) {
      notices.accept(
          "the administrator's token is in " + file + "; keep it safe, and delete that file");
    }
  }

  @Override
  public void close() {
    while (!opened.isEmpty()) {
      try {
        opened.pop().close();
      } catch (Exception e) {
        troubles.accept("cannot stop in good order: " + e);
      }
    }
  }
}
