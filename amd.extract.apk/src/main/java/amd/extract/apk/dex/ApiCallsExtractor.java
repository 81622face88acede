package amd.extract.apk.dex;

import amd.api.internal.Platform;
import amd.api.sample.ApiCalls;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.extract.apk.AppExtractor;
import amd.extract.apk.packaging.AppFile;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Lists the platform methods that an app refers to. */
@Component(service = Extractor.class)
public final class ApiCallsExtractor extends AppExtractor<ApiCalls> {
  private final Platform platform;

  @Activate
  public ApiCallsExtractor(@Reference Platform platform) {
    super(ApiCalls.class);
    this.platform = platform;
  }

  @Override
  protected Optional<ApiCalls> read(AppFile app, Consumer<Problem> problems) throws IOException {
    return Optional.of(PlatformCalls.of(app, platform).list(problems));
  }
}
