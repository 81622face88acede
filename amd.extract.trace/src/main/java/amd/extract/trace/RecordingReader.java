package amd.extract.trace;

import amd.api.sample.Input;
import amd.api.sample.InputReader;
import amd.extract.trace.strace.LinuxCalls;
import amd.extract.trace.strace.StraceCursor;
import amd.extract.trace.timeline.Cursor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Recognises strace logs and captures, by name or by content. It ranks below the reader of apps, so
 * that an app cannot pass as a recording by starting like one.
 */
@Component(property = "service.ranking:Integer=-1")
public final class RecordingReader implements InputReader {
  /** One that is packed in a way that we do not read counts too, so that it is not overlooked. */
  private static final Pattern NAME =
      Pattern.compile("(?is).*\\.(strace|pcap|pcapng)(\\.(gz|xz|bz2|zst|zip))?");

  /** How much of a file with another name we try to read as strace's output. */
  private static final int HEAD_BYTES = 1 << 14;

  /** A page of documentation may quote a few calls. */
  private static final int MIN_CALLS = 5;

  @Override
  public Optional<Stream<Input>> read(Path file) {
    return NAME.matcher(file.toString()).matches() || hasContent(file)
        ? Optional.of(Stream.of(Input.recording(file)))
        : Optional.empty();
  }

  private static boolean hasContent(Path file) {
    try (Opened opened = Opened.of(file)) {
      if (opened.format() != Opened.Format.STRACE) {
        return opened.format() == Opened.Format.CAPTURE;
      }
      Cursor head =
          new StraceCursor(
              new ByteArrayInputStream(opened.in().readNBytes(HEAD_BYTES)), new LinuxCalls());
      int entries = 0;
      while (head.advance()) {
        entries++;
      }
      return entries >= MIN_CALLS;
    } catch (IOException notARecording) {
      return false;
    }
  }
}
