package amd.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.osgi.framework.connect.ConnectContent;

/** What the framework reads of a jar on the class path. */
final class JarContent implements ConnectContent {
  private final ZipFile jar;

  /** The classes are the JVM's business, and the list is searched once for every component. */
  private final List<String> resources;

  JarContent(Path file) throws IOException {
    jar = new ZipFile(file.toFile());
    resources =
        Collections.list(jar.entries()).stream()
            .map(ZipEntry::getName)
            .filter(name -> !name.endsWith(".class"))
            .toList();
  }

  /** None, so that the framework reads them from the manifest. */
  @Override
  public Optional<Map<String, String>> getHeaders() {
    return Optional.empty();
  }

  @Override
  public Iterable<String> getEntries() {
    return resources;
  }

  @Override
  public Optional<ConnectEntry> getEntry(String path) {
    return Optional.ofNullable(jar.getEntry(path)).map(entry -> new Item(jar, entry));
  }

  @Override
  public Optional<ClassLoader> getClassLoader() {
    return Optional.of(ClassLoader.getSystemClassLoader());
  }

  @Override
  public void open() {}

  @Override
  public void close() throws IOException {
    jar.close();
  }

  private record Item(ZipFile jar, ZipEntry entry) implements ConnectEntry {
    @Override
    public String getName() {
      return entry.getName();
    }

    @Override
    public long getContentLength() {
      return entry.getSize();
    }

    @Override
    public long getLastModified() {
      return entry.getTime();
    }

    @Override
    public InputStream getInputStream() throws IOException {
      return jar.getInputStream(entry);
    }
  }
}
