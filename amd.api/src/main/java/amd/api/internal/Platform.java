package amd.api.internal;

import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/** The names that belong to Android itself, not to an app or a library. It is thread-safe. */
@ProviderType
public interface Platform {
  /** Whether Android supplies the class with this binary name, as in {@code android.os.Build}. */
  boolean hasClass(String name);

  /** The full names of the permissions that Android defines. */
  Set<String> permissions();

  /** The full names of the intent actions that Android defines. */
  Set<String> actions();
}
