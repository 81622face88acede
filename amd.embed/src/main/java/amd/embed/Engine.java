package amd.embed;

import static java.util.Objects.requireNonNull;

import amd.api.scan.Detector;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The framework, in a class loader that shares nothing with the host but the JDK and the API. */
final class Engine implements Closeable {
  private final Path folder = Files.createTempDirectory("amd-");
  private final URLClassLoader loader;
  private final Object framework;

  Engine() throws IOException {
    Path launch = folder.resolve("launch.jar");
    loader = new URLClassLoader("amd", new URL[] {launch.toUri().toURL()}, new ApiOnly());
    try {
      unpack("launch.jar");
      Files.createDirectory(folder.resolve("bundles"));
      for (String name : Files.readString(unpack("bundles.txt")).split(",", -1)) {
        unpack("bundles/" + name.strip());
      }
      framework =
          loader
              .loadClass("amd.launch.Embedded")
              .getConstructor(Path.class)
              .newInstance(folder.resolve("bundles"));
    } catch (IOException | ReflectiveOperationException e) {
      discard();
      throw new IOException("AMD cannot start: " + Objects.requireNonNullElse(e.getCause(), e), e);
    }
  }

  private Path unpack(String name) throws IOException {
    try (InputStream in = requireNonNull(Engine.class.getResourceAsStream(name), name)) {
      Files.copy(in, folder.resolve(name));
      return folder.resolve(name);
    }
  }

  @SuppressWarnings("unchecked") // It is known only by the JDK's types, since its own are hidden.
  <S> S service(Class<S> type) {
    return type.cast(((Function<Class<?>, Object>) framework).apply(type));
  }

  /** An empty file, which goes with the engine at the latest. */
  Path newFile() throws IOException {
    return Files.createTempFile(folder, "stream-", "");
  }

  @Override
  public void close() throws IOException {
    try {
      ((Closeable) framework).close();
    } finally {
      discard();
    }
  }

  private void discard() throws IOException {
    loader.close();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  /**
   * The JDK's classes, and the host's own copy of the API, so that its types are the bundles' too.
   */
  private static final class ApiOnly extends ClassLoader {
    ApiOnly() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!name.startsWith("amd.api.")) {
        throw new ClassNotFoundException(name);
      }
      return Class.forName(name, false, Detector.class.getClassLoader());
    }
  }
}
