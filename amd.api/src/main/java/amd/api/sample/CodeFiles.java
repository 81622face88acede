package amd.api.sample;

import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The DEX files that Android loads from an app. Only an app's file has them, not its facts. */
@ProviderType
public interface CodeFiles {
  /** Their size together, as the archive states it. */
  long bytes();

  /**
   * Unpacks one at a time, in Android's order. The bytes must not be kept. What cannot be read
   * becomes a problem of the sample.
   */
  void forEach(Consumer<byte[]> reader);
}
