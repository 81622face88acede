package amd.api.sample;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The TCP traffic in a sample's captures. */
@ProviderType
public interface TcpSegments {
  /**
   * Hands over the segments, capture by capture. Nothing is kept, so each call reads them again.
   * What cannot be read becomes a problem of the sample.
   */
  void forEach(Consumer<Segment> segments);

  /**
   * One segment.
   *
   * @param flags the header's byte of them, with FIN as its lowest bit
   * @param payloadBytes how many it carried
   * @param payload their start: what was captured, within the first 2 kB of the packet
   */
  record Segment(
      InetSocketAddress source,
      InetSocketAddress destination,
      int flags,
      int payloadBytes,
      ByteBuffer payload) {}
}
