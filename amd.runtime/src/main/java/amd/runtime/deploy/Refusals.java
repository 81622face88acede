package amd.runtime.deploy;

import java.io.IOException;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;

/** Puts what the framework says of a bundle into words that its author can act on. */
final class Refusals {
  private static final Pattern PACKAGE =
      Pattern.compile(
          "osgi\\.wiring\\.package=([\\w.]+)\\)((?:!?\\(+!?\\(?version[^)]*\\)+)*)|Import-Package: ([\\w.]+)");

  /**
   * What Felix SCR says of a component that needs one that failed, which is then the real cause.
   */
  private static final String FOLLOWED_FROM_ANOTHER = "Unable to get service for reference";

  private Refusals() {}

  static String explain(BundleException failure) {
    Matcher missing = PACKAGE.matcher(String.valueOf(failure.getMessage()));
    if (!missing.find()) {
      return failure.getMessage() + (failure.getCause() == null ? "" : " " + failure.getCause());
    }
    String name = Objects.toString(missing.group(1), missing.group(3));
    String versions = Objects.toString(missing.group(2), "");
    return name.startsWith("amd.api.")
        ? "it was built for another version of amd.api: it needs " + name + " " + versions
        : "it needs the package "
            + name
            + "; embed that library, or put both bundles in one folder, or deploy the amd.lib bundle that has it";
  }

  /** Throws if a component failed to start, or waits for something. */
  static void requireComponentsRun(ServiceComponentRuntime runtime, Bundle bundle)
      throws IOException {
    Optional<String> fault =
        runtime.getComponentDescriptionDTOs(bundle).stream()
            .flatMap(description -> runtime.getComponentConfigurationDTOs(description).stream())
            .flatMap(component -> fault(component).stream())
            .min(
                Comparator.comparing((String text) -> text.contains(FOLLOWED_FROM_ANOTHER))
                    .thenComparing(Comparator.naturalOrder()));
    if (fault.isPresent()) {
      throw new IOException(fault.get());
    }
  }

  private static Optional<String> fault(ComponentConfigurationDTO component) {
    return switch (component.state) {
      case ComponentConfigurationDTO.FAILED_ACTIVATION ->
          Optional.of(
              component.description.name + " failed to start: " + rootCause(component.failure));
      case ComponentConfigurationDTO.UNSATISFIED_REFERENCE ->
          Optional.of(
              component.description.name
                  + " waits for a service that is not there: "
                  + component.unsatisfiedReferences[0].name);
      default -> Optional.empty();
    };
  }

  /** Takes a printed stack trace. */
  private static String rootCause(String trace) {
    return trace
        .lines()
        .filter(line -> line.startsWith("Caused by: "))
        .reduce((outer, inner) -> inner)
        .map(line -> line.substring("Caused by: ".length()))
        .orElse(trace.lines().findFirst().orElse(""));
  }
}
