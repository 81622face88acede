package amd.server.control;

import amd.api.sample.Problem;
import amd.api.scan.Detector;
import amd.report.PrivateFiles;
import amd.server.access.Audit;
import amd.server.access.Caller;
import amd.server.queue.Judge;
import amd.server.store.Database;
import amd.server.store.Memory;
import amd.server.wire.Refusal;
import amd.server.wire.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The policy in force, which follows its file. A version that cannot be loaded changes nothing. It
 * is thread-safe.
 */
public final class LivePolicy {
  private final Detector plain;
  private final Judge judge;
  private final Database database;
  private final Source source;
  private byte[] inForce = new byte[0];
  private String seen = "";
  private String tried = "";

  /**
   * Where the policy lies.
   *
   * @param named whether the operator named the file, which is then theirs alone to write
   * @param copy a file of our own, so that what is loaded is what is audited
   */
  public record Source(Path file, boolean named, Path copy) {}

  /** Loads the policy, or throws. The file in the home may be missing. */
  public LivePolicy(Detector plain, Judge judge, Database database, Source source)
      throws IOException {
    this.plain = plain;
    this.judge = judge;
    this.database = database;
    this.source = source;
    if (source.named() || Files.exists(source.file())) {
      tried = fingerprint();
      loadFile();
    } else {
      adopt(Audit.SERVER, inForce, plain);
    }
  }

  /** Loads the file if it has changed, and then stayed as it is since the last look. */
  public synchronized void look() throws IOException {
    String now = fingerprint();
    boolean settled = now.equals(seen);
    seen = now;
    if (settled && !now.equals(tried)) {
      tried = now;
      try {
        loadFile();
      } catch (IOException e) {
        new Audit(database)
            .add(
                Audit.SERVER,
                Audit.Topic.POLICY,
                source.file().toString(),
                "a change failed: " + e.getMessage());
        throw new IOException(e.getMessage() + "; the policy before it stays in force", e);
      }
    }
  }

  private String fingerprint() {
    File file = source.file().toFile();
    return file.exists() ? file.length() + " " + file.lastModified() : "";
  }

  private void loadFile() throws IOException {
    byte[] text;
    try {
      text = Files.readAllBytes(source.file());
    } catch (IOException e) {
      throw new IOException(
          "cannot load the policy " + source.file() + ": " + Problem.of(e).message(), e);
    }
    adopt(Audit.SERVER, text, load(text, source.file().toString()));
  }

  /** Replaces the policy, and its file in the home. */
  public synchronized void replace(Caller caller, byte[] text) throws IOException {
    if (source.named()) {
      throw Refusal.Status.CONFLICT.because(
          "the policy comes from --policy; edit that file, which is watched");
    }
    Detector detector;
    try {
      detector = load(text, "in the body");
    } catch (IOException e) {
      throw Refusal.Status.UNPROCESSABLE.because(String.valueOf(e.getMessage()));
    }
    PrivateFiles.write(source.file(), text);
    tried = fingerprint();
    adopt(caller.name(), text, detector);
  }

  private Detector load(byte[] text, String place) throws IOException {
    Files.write(source.copy(), text);
    try {
      return plain.withPolicy(source.copy());
    } catch (IOException e) {
      throw new IOException(
          String.valueOf(e.getMessage()).replace(source.copy().toString(), place), e);
    }
  }

  private void adopt(String actor, byte[] text, Detector detector) {
    String hash = text.length == 0 ? "" : Sha256.of(text);
    database.writeDurably(
        sql -> {
          if (Memory.change(sql, "policy", hash)) {
            Audit.add(
                sql,
                actor,
                Audit.Topic.POLICY,
                source.file().toString(),
                hash.isEmpty()
                    ? "there is none, so the defaults are in force"
                    : "in force, with the SHA-256 " + hash);
          }
        });
    judge.use(detector);
    inForce = text;
  }

  /** The text of the policy in force. It is empty while the defaults are. */
  public synchronized byte[] text() {
    return inForce.clone();
  }
}
