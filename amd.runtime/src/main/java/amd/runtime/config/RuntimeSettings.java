package amd.runtime.config;

import amd.api.scan.Configurable;
import amd.api.scan.Section;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;

/** The section {@code runtime} of the configuration. */
@Component(
    service = {RuntimeSettings.class, Configurable.class},
    configurationPid = "amd." + RuntimeSettings.NAME,
    property = Configurable.SECTION + "=" + RuntimeSettings.NAME)
public final class RuntimeSettings implements Configurable {
  static final String NAME = "runtime";

  private static final int DEFAULT_SECONDS = 60;

  /** Time to read the largest game from a slow disk. */
  private static final int SCAN_SECONDS = 600;

  private volatile Values values;

  private record Values(
      Duration scanLimit, Duration stageLimit, Duration loadLimit, Set<String> trustedSigners) {
    static Values of(Map<String, ?> settings) {
      Section section = new Section(NAME, settings);
      Set<String> signers =
          Stream.of(
                  section
                      .text("trustedSigners")
                      .replace(":", "")
                      .toLowerCase(Locale.ROOT)
                      .split("[,\\s]+", -1))
              .collect(Collectors.toSet());
      if (settings.containsKey("trustedSigners")
          && !signers.stream().allMatch(signer -> signer.matches("\\p{XDigit}{64}"))) {
        throw new IllegalArgumentException(
            "runtime.trustedSigners needs the SHA-256 of each certificate, with commas between them");
      }
      return new Values(
          Duration.ofSeconds(section.count("scanTimeoutSeconds", SCAN_SECONDS)),
          Duration.ofSeconds(section.count("stageTimeoutSeconds", DEFAULT_SECONDS)),
          Duration.ofSeconds(section.count("loadTimeoutSeconds", DEFAULT_SECONDS)),
          settings.containsKey("trustedSigners") ? signers : Set.of());
    }
  }

  @Activate
  public RuntimeSettings(Map<String, Object> settings) {
    values = Values.of(settings);
  }

  @Modified
  void configure(Map<String, Object> settings) {
    values = Values.of(settings);
  }

  @Override
  public void check(Map<String, String> settings) {
    new Section(NAME, settings)
        .allowOnly(
            List.of(
                "scanTimeoutSeconds",
                "stageTimeoutSeconds",
                "loadTimeoutSeconds",
                "trustedSigners"));
    Values.of(settings);
  }

  /** How long a scan may take, unless it has a deadline of its own. */
  public Duration scanLimit() {
    return values.scanLimit();
  }

  /** How long one stage may take in a scan. */
  public Duration stageLimit() {
    return values.stageLimit();
  }

  /** How long a candidate may take to load, warm up and pass its probes. */
  public Duration loadLimit() {
    return values.loadLimit();
  }

  /**
   * The SHA-256 of each certificate that may sign a bundle. If there is none, any bundle may run.
   */
  public Set<String> trustedSigners() {
    return values.trustedSigners();
  }
}
