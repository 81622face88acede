package amd.extract.apk.dex;

import amd.api.sample.Code;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.extract.apk.AppExtractor;
import amd.extract.apk.packaging.AppFile;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Measures an app's DEX files, and counts their opcode trigrams. */
@Component(service = Extractor.class)
public final class CodeExtractor extends AppExtractor<Code> {
  public CodeExtractor() {
    super(Code.class);
  }

  @Override
  protected Optional<Code> read(AppFile app, Consumer<Problem> problems) throws IOException {
    CodeTally tally = new CodeTally();
    DexFiles.visit(app, problems, tally::add);
    return Optional.of(tally.toCode());
  }
}
