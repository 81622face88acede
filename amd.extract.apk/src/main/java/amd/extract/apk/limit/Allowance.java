package amd.extract.apk.limit;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;

/**
 * What reading one file has cost so far, and all that it holds until it is closed. It belongs to
 * one thread at a time.
 */
public final class Allowance implements Closeable {
  /** What any file may unpack to, however small it is. That takes a fraction of a second. */
  private static final long FREE_BYTES = 256L << 20;

  private final Limits limits;
  private final Budget budget;
  private final Path scratch;
  private final Deque<Closeable> held = new ArrayDeque<>();
  private final Map<Limit, Long> counts = new EnumMap<>(Limit.class);
  private long fileBytes;
  private long unpacked;

  /** Takes the folder for temporary files. */
  public Allowance(Limits limits, Budget budget, Path scratch) {
    this.limits = limits;
    this.budget = budget;
    this.scratch = scratch;
  }

  /** The limits that it is held to. */
  public Limits limits() {
    return limits;
  }

  /** Counts a file that the user gave. */
  public void addFile(long bytes) throws ProblemException {
    fileBytes += bytes;
    limits.require(Limit.FILE, fileBytes, "its size is");
  }

  /** Counts more of something, given the start of a sentence about too many. */
  public void count(Limit limit, long more, String subject) throws ProblemException {
    limits.require(limit, more, subject);
    limits.require(limit, counts.merge(limit, more, Long::sum), subject);
  }

  /**
   * Counts bytes before they are unpacked. No entry is ever unpacked past the size that was counted
   * for it.
   */
  public void unpack(long bytes, String name) throws ProblemException {
    requireRoomToUnpack(bytes, name);
    unpacked += bytes;
  }

  /** The same without counting them, for what may be read more than once. */
  public void requireRoomToUnpack(long bytes, String name) throws ProblemException {
    if (bytes < 0
        || (double) unpacked + bytes
            > FREE_BYTES + (double) limits.get(Limit.EXPANSION) * fileBytes) {
      throw limits.refusal(
          Limit.EXPANSION, "with " + name + ", how many times its own size it unpacks to is");
    }
  }

  /**
   * Throws a failure again if it is that of a limit. Past one nothing more is read, so that the
   * refusal is quick.
   */
  public static void passOnIfPastALimit(IOException failure) throws IOException {
    if (Problem.of(failure).code().equals(Problem.LIMIT)) {
      throw failure;
    }
  }

  /** Takes memory, once there is room. The caller closes it. */
  public Budget.Share memory(long bytes, String name) throws IOException {
    return budget.take(limits, Limit.MEMORY, bytes, "the memory for " + name + " is");
  }

  /**
   * An empty file with room for so many bytes, which is held. Its name owes nothing to any entry's.
   */
  public Path temporaryFile(long bytes, String name) throws IOException {
    hold(budget.take(limits, Limit.TEMPORARY, bytes, "the temporary space for " + name + " is"));
    Path file = Files.createTempFile(scratch, "part-", "");
    hold(() -> Files.deleteIfExists(file));
    return file;
  }

  /** Keeps something until it is closed itself. */
  public void hold(Closeable resource) {
    held.push(resource);
  }

  /** How much it holds now, for {@link #releaseTo}. */
  public int mark() {
    return held.size();
  }

  /** Closes all that came after a mark, even if some of it fails to. */
  public void releaseTo(int mark) throws IOException {
    IOException failure = null;
    while (held.size() > mark) {
      try {
        held.pop().close();
      } catch (IOException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() throws IOException {
    releaseTo(0);
  }
}
