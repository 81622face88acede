package amd.api.internal;

import amd.api.sample.ApiCalls;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/** Where an app's code calls platform methods. Only an app's file has it, not its facts. */
@ProviderType
public interface CallSites {
  /**
   * The first few methods that call each of some {@link ApiCalls}, as in {@code
   * com.example.Main.run}. Each call reads the code again.
   */
  Map<String, List<String>> callers(Set<String> platformMethods);
}
