package amd.extract.apk.limit;

import amd.api.scan.Configurable;
import amd.api.scan.Section;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;

/** The section {@code limits} of the configuration, and the one budget. It is thread-safe. */
@Component(
    service = {Allowances.class, Configurable.class},
    configurationPid = "amd." + Limits.SECTION,
    property = Configurable.SECTION + "=" + Limits.SECTION)
public final class Allowances implements Configurable {
  private final Budget budget = new Budget();
  private final Path scratch;
  private volatile Limits limits;

  /** Temporary files go to the framework's storage, which even Ctrl-C deletes. */
  @Activate
  public Allowances(BundleContext context, Map<String, Object> settings) {
    this(context.getDataFile("").toPath(), settings);
  }

  public Allowances(Path scratch, Map<String, ?> settings) {
    this.scratch = scratch;
    limits = new Limits(settings);
  }

  @Modified
  void configure(Map<String, Object> settings) {
    limits = new Limits(settings);
  }

  @Override
  public void check(Map<String, String> settings) {
    new Section(Limits.SECTION, settings)
        .allowOnly(Stream.of(Limit.values()).map(Limit::key).toList());
    new Limits(settings);
  }

  /** One for a file that is about to be read. */
  public Allowance open() {
    return new Allowance(limits, budget, scratch);
  }

  /** The limits in force. */
  public Limits limits() {
    return limits;
  }
}
