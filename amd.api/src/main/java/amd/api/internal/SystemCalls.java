package amd.api.internal;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** The names of Linux's system calls. It is thread-safe. */
@ProviderType
public interface SystemCalls {
  /**
   * The one name that events use for a call on every processor, as {@code mmap} for {@code mmap2}.
   * It is empty if Linux has no such call.
   */
  Optional<String> canonical(String name);
}
