package amd.server.queue;

import java.util.concurrent.ThreadFactory;

/** Makes the server's own threads, none of which keeps a JVM alive. */
public final class Daemons {
  private Daemons() {}

  /** Threads with a name. */
  public static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
