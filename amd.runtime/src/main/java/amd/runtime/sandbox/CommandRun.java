package amd.runtime.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.internal.Server;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One run of the sandbox's command. No shell sees its arguments, and it gets no input. */
final class CommandRun {
  /** How long a command that is past its time may take to clean up, before it is killed. */
  private static final long GRACE_SECONDS = 5;

  /** How much of the end of its output is searched for the cause of a failure. */
  private static final int TAIL_BYTES = 1 << 10;

  private static final long POLL_MILLIS = 20;

  private CommandRun() {}

  static void run(List<String> command, int timeoutSeconds)
      throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch()) {
      Path log = scratch.path().resolve("output");
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
      // The command runs a suspect app, which must not learn how to control the server.
      builder.environment().remove(Server.ADMIN_TOKEN);
      Process process = builder.start();
      try {
        process.getOutputStream().close();
        if (!process.waitFor(timeoutSeconds, TimeUnit.SECONDS)) {
          throw new IOException(
              "the sandbox command was stopped after "
                  + timeoutSeconds
                  + " s; raise sandbox.timeoutSeconds if it needs longer");
        }
      } finally {
        stop(process);
      }
      if (process.exitValue() != 0) {
        throw new IOException(
            "the sandbox command ended with status " + process.exitValue() + lastLine(log));
      }
    }
  }

  /** The children are listed first, since they are no longer its own once it has ended. */
  private static void stop(Process process) throws InterruptedException {
    List<ProcessHandle> children = process.isAlive() ? process.descendants().toList() : List.of();
    try {
      process.destroy();
      children.forEach(ProcessHandle::destroy);
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(GRACE_SECONDS);
      while ((process.isAlive() || children.stream().anyMatch(CommandRun::isRunning))
          && System.nanoTime() - deadline < 0) {
        Thread.sleep(POLL_MILLIS);
      }
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** An orphan that has ended may stay a zombie, which counts as alive but has no command. */
  private static boolean isRunning(ProcessHandle child) {
    return child.isAlive() && child.info().command().isPresent();
  }

  private static String lastLine(Path log) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(Math.max(0, Files.size(log) - TAIL_BYTES));
      return new String(in.readNBytes(TAIL_BYTES), UTF_8)
          .strip()
          .lines()
          .filter(line -> !line.isEmpty())
          .reduce((first, last) -> last)
          .map(line -> ": " + line)
          .orElse("");
    }
  }
}
