package amd.cli;

import amd.report.Terminal;
import java.io.PrintWriter;

/** One line on a terminal that is redrawn in place. Anywhere else it prints nothing. */
final class Progress {
  private static final String ERASE_LINE = "\r\033[K";
  private static final int BAR_WIDTH = 30;

  /** A line that wraps cannot be erased. */
  private static final int MAX_WIDTH = 79;

  private final PrintWriter err;
  private final boolean terminal;
  private boolean shown;

  Progress(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  void showBar(int done, int total) {
    int filled = (int) ((long) BAR_WIDTH * done / Math.max(1, total));
    show(
        "["
            + "#".repeat(filled)
            + "-".repeat(BAR_WIDTH - filled)
            + "] "
            + done
            + "/"
            + total
            + " files");
  }

  synchronized void show(String text) {
    if (terminal) {
      String line = Terminal.plain(text);
      err.print(ERASE_LINE + line.substring(0, Math.min(line.length(), MAX_WIDTH)));
      err.flush();
      shown = true;
    }
  }

  synchronized void clear() {
    if (shown) {
      err.print(ERASE_LINE);
      err.flush();
      shown = false;
    }
  }
}
