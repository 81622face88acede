package amd.server.notify;

import amd.report.Digest;
import java.io.IOException;
import java.util.List;

/** A system that is told of reports. One thread calls it. */
public interface Listener {
  /** Its name in the database, the metrics and the log. */
  String name();

  /** How many reports it takes at once. */
  int batchSize();

  /** Returns only when the receiver has taken all of them. */
  void deliver(List<Digest> reports) throws IOException, InterruptedException;
}
