package amd.spark;

import static java.util.Objects.requireNonNull;

import amd.api.stage.ModelName;
import amd.embed.Amd;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * The models, plugins, policy and settings, as the driver read them. They travel with the job, so
 * no executor needs to reach their paths, and all see the same bytes.
 *
 * @param files by their paths below a folder for each part
 */
record Setup(String id, Map<Part, String> names, Map<String, byte[]> files)
    implements Serializable {
  /** The one detector of this JVM, and the set-up that it was started with. */
  private static @Nullable Running running;

  /** What a user can name. */
  enum Part {
    CONFIG,
    POLICY,
    PLUGINS,
    MODELS
  }

  private record Running(String id, Amd amd, Scratch folder) {
    void close() {
      try (folder) {
        amd.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Setup::stop));
  }

  static Setup read(Map<Part, String> paths, Configuration hadoop) throws IOException {
    Map<Part, String> names = new EnumMap<>(Part.class);
    Map<String, byte[]> files = new TreeMap<>();
    for (Map.Entry<Part, String> named : paths.entrySet()) {
      FileStatus top = Places.status(named.getValue(), hadoop);
      names.put(named.getKey(), named.getKey() + "/" + top.getPath().getName());
      collect(top.getPath().getFileSystem(hadoop), top, named.getKey() + "/", files);
      String needed = named.getKey() == Part.MODELS ? ModelName.SUFFIX : "";
      if (files.keySet().stream()
          .noneMatch(name -> name.startsWith(named.getKey() + "/") && name.endsWith(needed))) {
        throw new IOException(
            named.getValue() + " has no " + (needed.isEmpty() ? "file" : "model") + " in it");
      }
    }
    return new Setup(UUID.randomUUID().toString(), names, files);
  }

  /** Of a models folder only its own files count, as on the command line. */
  private static void collect(
      FileSystem system, FileStatus entry, String prefix, Map<String, byte[]> files)
      throws IOException {
    String name = prefix + entry.getPath().getName();
    if (entry.isFile()) {
      try (InputStream in = system.open(entry.getPath())) {
        files.put(name, in.readAllBytes());
      }
      return;
    }
    for (FileStatus inner : system.listStatus(entry.getPath())) {
      if (inner.isFile() || prefix.equals(Part.PLUGINS + "/")) {
        collect(system, inner, name + "/", files);
      }
    }
  }

  /** This JVM's detector, which is started at the first call. */
  Amd amd() throws IOException {
    synchronized (Setup.class) {
      if (running == null || !running.id().equals(id)) {
        stop();
        running = start();
      }
      return running.amd();
    }
  }

  private Running start() throws IOException {
    Scratch folder = new Scratch();
    try {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        Files.write(folder.place(file.getKey()), file.getValue());
      }
      Amd.Builder builder = Amd.builder();
      Map<Part, Consumer<Path>> options =
          Map.of(
              Part.CONFIG,
              builder::config,
              Part.POLICY,
              builder::policy,
              Part.PLUGINS,
              builder::plugins,
              Part.MODELS,
              builder::models);
      names.forEach(
          (part, name) -> requireNonNull(options.get(part)).accept(folder.path().resolve(name)));
      return new Running(id, builder.start(), folder);
    } catch (IOException e) {
      folder.close();
      throw new IOException(
          String.valueOf(e.getMessage())
              .replaceAll(Pattern.quote(folder.path().toString()) + ".[A-Z]+.", ""),
          e);
    }
  }

  /** Closes this JVM's detector, if it has one. */
  static synchronized void stop() {
    if (running != null) {
      running.close();
      running = null;
    }
  }
}
