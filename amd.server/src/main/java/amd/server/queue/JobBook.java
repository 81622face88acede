package amd.server.queue;

import amd.server.history.Scan;
import amd.server.upload.Job;
import java.io.IOException;
import java.util.List;

/** Where the queue notes what becomes of each job. It is thread-safe. */
public interface JobBook {
  /** The jobs that an earlier run left without a report, the oldest first. */
  List<Job> unfinished();

  /**
   * Notes a new job. A durable one outlives a loss of power, and any other the death of the
   * process.
   */
  void accept(Job job, boolean durable) throws IOException;

  /** Notes that a job starts, or with -1 that it was stopped through no fault of its own. */
  void countStart(Job job, int change);

  /** Stores a job's report, with all that follows from it, or nothing. */
  Scan finish(Job job, Outcome outcome);
}
