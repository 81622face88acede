package amd.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.spi.ToolProvider;
import org.osgi.framework.BundleException;

/**
 * The process. The system property {@code amd.bundles} lists the folders of bundles to start, and
 * {@code amd.tool} may name another command than {@code amd}.
 */
public final class Main {
  /** The JVM's own status for a crash is 1, which to a script would mean a detection. */
  private static final int FAILED = 2;

  private Main() {}

  public static void main(String[] args) {
    Rehearsal.start();
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // Standard output is for results. Whatever a bundle prints goes beside the errors.
    System.setOut(System.err);
    int status = FAILED;
    try {
      status = run(out, err, args);
    } catch (OutOfMemoryError e) {
      err.println("amd: out of memory; give Java a larger heap, as with AMD_JAVA_OPTS=-Xmx8g");
    } catch (Throwable e) {
      err.println("amd: " + e + (e.getCause() == null ? "" : ", caused by " + e.getCause()));
    } finally {
      out.flush();
      err.flush();
      System.exit(status);
    }
  }

  private static int run(PrintWriter out, PrintWriter err, String[] args)
      throws IOException, BundleException {
    String folders = requireNonNull(System.getProperty("amd.bundles"), "amd.bundles is not set");
    Container container = new Container(Map.of(), System.getProperty("java.class.path"));
    // A hook, so that Ctrl-C leaves nothing behind either.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(container, err)));
    List<Path> jars = new ArrayList<>();
    for (String folder : folders.split(File.pathSeparator, -1)) {
      jars.addAll(Container.jarsIn(Path.of(folder)));
    }
    container.start(jars);
    return container
        .service(ToolProvider.class, Optional.of(System.getProperty("amd.tool", "amd")))
        .run(out, err, args);
  }

  private static void end(Container container, PrintWriter err) {
    try (container) {
      container.drainServer();
    } catch (BundleException e) {
      err.println("amd: cannot stop in good order: " + e.getMessage());
    }
  }
}
