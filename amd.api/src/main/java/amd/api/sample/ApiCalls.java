package amd.api.sample;

import java.util.Set;

/**
 * The platform methods that an app's code refers to, over all its DEX files.
 *
 * @param methods class and method with overloads merged, as in {@code android.os.Process.myPid}
 */
public record ApiCalls(Set<String> methods) {
  public ApiCalls {
    methods = Set.copyOf(methods);
  }
}
