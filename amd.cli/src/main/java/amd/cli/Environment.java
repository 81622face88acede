package amd.cli;

import amd.report.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** What one command can reach: services, looked up only if it needs them, and its two streams. */
final class Environment implements AutoCloseable {
  private final BundleContext context;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Progress progress;
  private final List<ServiceReference<?>> used = new ArrayList<>();

  Environment(BundleContext context, PrintWriter out, PrintWriter err) {
    this.context = context;
    this.out = out;
    this.err = err;
    // Java 17 cannot tell whether standard error is a terminal, so the start script does.
    progress = new Progress(err, Boolean.parseBoolean(context.getProperty("amd.terminal")));
  }

  <S> S service(Class<S> type) throws IOException {
    ServiceReference<S> reference = context.getServiceReference(type);
    S service = reference == null ? null : context.getService(reference);
    if (service == null) {
      throw new IOException("no running bundle provides the " + type.getSimpleName() + " service");
    }
    used.add(reference);
    return service;
  }

  /** Standard output, with any progress line taken off the screen. */
  PrintWriter out() {
    progress.clear();
    return out;
  }

  /** The version of AMD. */
  String version() {
    return context.getBundle().getVersion().toString();
  }

  Progress progress() {
    return progress;
  }

  /** Tells the user what went wrong, and returns the exit status for it. */
  int fail(String message) {
    progress.clear();
    out.flush();
    err.println("amd: " + Terminal.plain(message));
    err.flush();
    return AmdTool.TROUBLE;
  }

  @Override
  public void close() {
    progress.clear();
    used.forEach(context::ungetService);
  }
}
