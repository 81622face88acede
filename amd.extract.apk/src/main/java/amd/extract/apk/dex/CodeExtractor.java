package amd.extract.apk.dex;

import amd.api.internal.Platform;
import amd.api.sample.Code;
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

/** Measures an app's DEX files, and counts their opcode trigrams. */
@Component(service = Extractor.class)
public final class CodeExtractor extends AppExtractor<Code> {
  private final Platform platform;

  @Activate
  public CodeExtractor(@Reference Platform platform) {
    super(Code.class);
    this.platform = platform;
  }

  @Override
  protected Optional<Code> read(AppFile app, Consumer<Problem> problems) throws IOException {
    CodeTally tally = new CodeTally();
    PlatformCalls.of(app, platform).collectWhile(problems, tally::add);
    return Optional.of(tally.toCode());
  }
}
