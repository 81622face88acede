package amd.addon.image;

import amd.addon.pe.PeFile;
import amd.addon.pe.WindowsPrograms;
import amd.api.sample.CodeFiles;
import amd.api.sample.Extractor;
import amd.api.sample.Foreign;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Pictures an app's DEX files, one after the other, or a Windows program, or decodes a picture. */
@Component
public final class PictureExtractor implements Extractor<BytePicture> {
  private static final int BUFFER_BYTES = 1 << 16;

  @Override
  public Class<BytePicture> facet() {
    return BytePicture.class;
  }

  @Override
  public Optional<BytePicture> extract(Sample sample, Consumer<Problem> problems)
      throws IOException {
    Optional<Path> program = WindowsPrograms.in(sample);
    if (program.isPresent()) {
      PeFile.requireWhole(program.get());
      return Optional.of(
          BytePicture.ofBytes(
              Subject.PE, Files.size(program.get()), sink -> copy(program.get(), sink)));
    }
    if (sample.facet(Foreign.class).equals(Optional.of(ReadyPictures.FORMAT))) {
      return Optional.of(ReadyPictures.decode(sample.file().orElseThrow()));
    }
    Optional<CodeFiles> code = sample.facet(CodeFiles.class).filter(files -> files.bytes() > 0);
    return code.isEmpty()
        ? Optional.empty()
        : Optional.of(
            BytePicture.ofBytes(
                Subject.DEX,
                code.get().bytes(),
                sink -> code.get().forEach(dex -> sink.accept(ByteBuffer.wrap(dex)))));
  }

  private static void copy(Path file, Consumer<ByteBuffer> sink) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
      while (channel.read(buffer.clear()) >= 0) {
        sink.accept(buffer.flip());
      }
    }
  }
}
