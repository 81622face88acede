package amd.embed;

import amd.api.internal.FactsWriter;
import amd.api.rollout.Deployer;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.scan.Configurator;
import amd.api.scan.Detector;
import amd.api.scan.Drift;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/**
 * A running detector. It is thread-safe, and any number can live in one JVM.
 *
 * <pre>{@code
 * try (Amd amd = Amd.start()) {
 *   Report report = amd.scan(Path.of("app.apk"));
 * }
 * }</pre>
 */
public final class Amd implements Closeable {
  /**
   * A system call for each 8 kB, as a stream's own copying makes, would take longer than the scan.
   */
  private static final int COPY_BYTES = 1 << 17;

  private final Engine engine;
  private final Detector detector;
  private final Inspector inspector;

  /** Scans share it, and closing takes it alone. */
  private final ReadWriteLock use = new ReentrantReadWriteLock();

  private boolean closed;

  private Amd(Engine engine, Detector detector) {
    this.engine = engine;
    this.detector = detector;
    inspector = engine.service(Inspector.class);
  }

  /** Starts with the default models and settings. */
  public static Amd start() throws IOException {
    return builder().start();
  }

  /** For other models, plugins or settings. */
  public static Builder builder() {
    return new Builder();
  }

  /** Scans an app. Bad input is a problem in the report, not an exception. */
  public Report scan(Path app) {
    return scan(ScanRequest.of(app));
  }

  /** Scans an app from a stream, which it reads to the end and does not close. */
  public Report scan(String name, InputStream app) throws IOException {
    return scan(request(name, app));
  }

  /** Scans with a deadline, a reference or recordings. */
  public Report scan(ScanRequest request) {
    use.readLock().lock();
    try {
      if (closed) {
        throw new IllegalStateException("this AMD is closed");
      }
      return detector.scan(request);
    } finally {
      use.readLock().unlock();
    }
  }

  /**
   * A request for an app in a stream. It is for one scan, which deletes the copy that this makes.
   */
  public ScanRequest request(String name, InputStream app) throws IOException {
    Path copy = engine.newFile();
    // Not truncated, since ext4 writes such a file to the disk when it is closed.
    try (OutputStream out =
        new BufferedOutputStream(
            Files.newOutputStream(copy, StandardOpenOption.WRITE), COPY_BYTES)) {
      new BufferedInputStream(app, COPY_BYTES).transferTo(out);
    } catch (IOException e) {
      Files.deleteIfExists(copy);
      throw e;
    }
    return new ScanRequest(
            new Input(name, Input.Kind.APP, Optional.of(copy), Map.of(), List.of()), false)
        .releasing(() -> copy.toFile().delete());
  }

  /** Finds the inputs under a path as {@code amd scan} does, and opens them. */
  public Inspector inspector() {
    return inspector;
  }

  /** An open sample's facts, as a line of {@code amd features}. */
  public String facts(Inspection sample) {
    return engine.service(FactsWriter.class).toJson(sample);
  }

  /** Every stage and fusion, serving or not. */
  public List<StageInfo> stages() {
    return detector.stages();
  }

  /** How far the latest scans are from what the static model was trained on. */
  public Drift drift() {
    return detector.drift();
  }

  /** Replaces stages, and runs trials, while scans go on. */
  public Deployer deployer() {
    return engine.service(Deployer.class);
  }

  /** Waits for the scans that run, and ends all its threads. */
  @Override
  public void close() throws IOException {
    use.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        engine.close();
      }
    } finally {
      use.writeLock().unlock();
    }
  }

  /** What to start with. Whatever is named and cannot be loaded stops the start. */
  public static final class Builder {
    private Optional<Path> config = Optional.empty();
    private Optional<Path> home = Optional.empty();
    private Optional<Path> plugins = Optional.empty();
    private Optional<Path> models = Optional.empty();

    private Optional<Path> policy = Optional.empty();

    private Builder() {}

    /** A file of thresholds, and of apps to allow or deny. */
    public Builder policy(Path file) {
      policy = Optional.of(file);
      return this;
    }

    /** A properties file of settings. */
    public Builder config(Path file) {
      config = Optional.of(file);
      return this;
    }

    /** A folder in which deployed versions and trials outlive a restart. */
    public Builder home(Path folder) {
      home = Optional.of(folder);
      return this;
    }

    /** A folder of bundles, which is watched. */
    public Builder plugins(Path folder) {
      plugins = Optional.of(folder);
      return this;
    }

    /** A models folder, or a folder of them, which is watched. */
    public Builder models(Path folder) {
      models = Optional.of(folder);
      return this;
    }

    /** Returns once all is ready to scan. */
    public Amd start() throws IOException {
      Engine engine = new Engine();
      try {
        if (config.isPresent()) {
          engine.service(Configurator.class).apply(config.get());
        }
        Detector plain = engine.service(Detector.class);
        Detector detector = policy.isPresent() ? plain.withPolicy(policy.get()) : plain;
        if (home.isPresent()) {
          engine.service(Deployer.class).open(home.get());
        }
        for (Path folder : Stream.concat(plugins.stream(), models.stream()).toList()) {
          engine.service(Deployer.class).deployAll(folder, true);
        }
        return new Amd(engine, detector);
      } catch (IOException | RuntimeException e) {
        engine.close();
        throw e;
      }
    }
  }
}
