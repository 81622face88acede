package amd.addon.pe;

import amd.api.sample.Extractor;
import amd.api.sample.Foreign;
import amd.api.sample.InputReader;
import amd.api.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Recognises Windows programs and libraries by their content. */
@Component(
    service = {InputReader.class, Extractor.class},
    property = ForeignFiles.RANK)
public final class WindowsPrograms extends ForeignFiles {
  /** The facet that marks them. */
  public static final Foreign FORMAT = new Foreign("Windows program");

  public WindowsPrograms() {
    super(FORMAT);
  }

  /** A sample's file, if it is one. */
  public static Optional<Path> in(Sample sample) {
    return sample.facet(Foreign.class).filter(FORMAT::equals).flatMap(format -> sample.file());
  }

  @Override
  protected boolean isAt(Path file) throws IOException {
    return PeFile.isAt(file);
  }
}
