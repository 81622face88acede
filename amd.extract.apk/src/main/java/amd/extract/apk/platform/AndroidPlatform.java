package amd.extract.apk.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.api.internal.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Answers from lists in this bundle, each read when it is first needed. */
@Component
public final class AndroidPlatform implements Platform {

  /** Top-level classes outside {@code java.*}, all of which belongs to the platform. */
  private static final class Classes {
    static final Set<String> NAMES = read("classes.txt");
  }

  private static final class Declared {
    static final Set<String> PERMISSIONS = read("permissions.txt");
    static final Set<String> ACTIONS = read("actions.txt");
  }

  @Override
  public boolean hasClass(String name) {
    int nested = name.indexOf('$');
    return name.startsWith("java.")
        || Classes.NAMES.contains(nested < 0 ? name : name.substring(0, nested));
  }

  @Override
  public Set<String> permissions() {
    return Declared.PERMISSIONS;
  }

  @Override
  public Set<String> actions() {
    return Declared.ACTIONS;
  }

  private static Set<String> read(String list) {
    try (InputStream in = requireNonNull(AndroidPlatform.class.getResourceAsStream(list), list)) {
      Set<String> names = new String(in.readAllBytes(), UTF_8).lines().collect(Collectors.toSet());
      return Collections.unmodifiableSet(names);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
