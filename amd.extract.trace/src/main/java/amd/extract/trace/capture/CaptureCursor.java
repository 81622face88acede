package amd.extract.trace.capture;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.TcpSegments;
import amd.extract.trace.timeline.Clock;
import amd.extract.trace.timeline.Cursor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Moves through the packets of a capture. Each step also gets its bytes and its spread of hosts.
 */
public final class CaptureCursor implements Cursor {
  private final CaptureFile file;
  private final Map<String, Event> events = new HashMap<>();
  private final Map<ByteBuffer, Integer> hostsInStep = new HashMap<>();
  private long bytesInStep;
  private @Nullable Packet packet;
  private Clock clock = Clock.NONE;
  private long micros;
  private long known;
  private long foreign;
  private int foreignLinkType;

  /** Takes a stream, and its first four bytes as a big-endian number. */
  public CaptureCursor(InputStream in, int firstWord) {
    file = firstWord == PcapngFile.SECTION ? new PcapngFile(in) : new PcapFile(in);
  }

  /** Whether a file that starts with these four bytes is a capture. */
  public static boolean hasMagic(int firstWord) {
    return firstWord == PcapngFile.SECTION || PcapFile.hasMagic(firstWord);
  }

  @Override
  public boolean advance() throws IOException {
    try {
      Packet next = file.read();
      while (!Links.isKnown(next.linkType())) {
        foreign++;
        foreignLinkType = next.linkType();
        next = file.read();
      }
      clock = known == 0 && next.micros().isPresent() ? Clock.EPOCH : clock;
      micros =
          clock == Clock.NONE ? micros + Clock.UNTIMED_GAP_MICROS : next.micros().orElse(micros);
      known++;
      packet = next;
      return true;
    } catch (CaptureFile.Ended end) {
      if (foreign > known) {
        throw new IOException(
            "its packets have link type "
                + foreignLinkType
                + "; capture on Ethernet, Linux cooked, loopback or raw IP",
            end);
      }
      if (known == 0) {
        throw new IOException("it holds no whole packet", end);
      }
      return false;
    }
  }

  /** This entry, if it is a TCP segment. */
  public Optional<TcpSegments.Segment> segment() throws IOException {
    return new Dissection(requireNonNull(packet)).segment();
  }

  @Override
  public Clock clock() {
    return clock;
  }

  @Override
  public long micros() {
    return micros;
  }

  @Override
  public void addTo(List<Event> step) {
    Dissection seen = new Dissection(requireNonNull(packet));
    for (String name : seen.names) {
      step.add(
          events.computeIfAbsent(name, n -> Event.of(Channel.PACKETS, Event.Topic.NETWORK, n)));
    }
    seen.addresses.forEach(address -> hostsInStep.merge(address, 1, Integer::sum));
    bytesInStep += packet.wireBytes();
  }

  @Override
  public void endStep(List<Event> step) {
    if (bytesInStep > 0) {
      step.add(new Event(Channel.PACKETS, Event.Topic.NETWORK, "kilobytes", bytesInStep / 1000.0));
      step.add(
          new Event(Channel.PACKETS, Event.Topic.NETWORK, "address-entropy", addressEntropy()));
    }
    bytesInStep = 0;
    hostsInStep.clear();
  }

  /** In bits. One conversation has 1. */
  private double addressEntropy() {
    double total = hostsInStep.values().stream().mapToInt(Integer::intValue).sum();
    return hostsInStep.values().stream()
            .sorted()
            .mapToDouble(count -> count / total * Math.log(total / count))
            .sum()
        / Math.log(2);
  }
}
