package amd.addon.sequence;

import amd.addon.pe.PeFile;
import amd.addon.pe.WindowsPrograms;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Reads a Windows program's import table. */
@Component
public final class ImportsExtractor implements Extractor<Imports> {
  @Override
  public Class<Imports> facet() {
    return Imports.class;
  }

  @Override
  public Optional<Imports> extract(Sample sample, Consumer<Problem> problems) throws IOException {
    Optional<Path> program = WindowsPrograms.in(sample);
    return program.isEmpty()
        ? Optional.empty()
        : Optional.of(new Imports(Origin.distinct(PeFile.imports(program.get()))));
  }
}
