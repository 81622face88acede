package amd.api.sample;

import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;

/**
 * A recording that is still being made. Its {@link Trace} can be read only once, and hands over
 * each step as it happens.
 *
 * @param bytes whoever opened it closes it
 * @param growing whether more may follow the end of the stream, as in a file that is being written
 * @param patience how long a silence ends the recording; if empty, none does
 */
public record Feed(InputStream bytes, boolean growing, Optional<Duration> patience) {}
