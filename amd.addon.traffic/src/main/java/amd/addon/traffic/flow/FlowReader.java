package amd.addon.traffic.flow;

import static java.util.Objects.requireNonNull;

import amd.api.sample.TcpSegments;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads segments into flows, in memory that does not grow with the capture. */
public final class FlowReader implements Consumer<TcpSegments.Segment> {
  /** Each costs a run of BERT. */
  static final int MAX_TEXTS = 128;

  private static final int MAX_CHARACTERS = 200;

  /** Past this many, the one that was silent longest counts as ended. */
  private static final int MAX_OPEN = 1 << 14;

  /** So that one download cannot fill the picture. */
  private static final int PICTURED_PER_CONNECTION = 2048;

  private static final Pattern UNPRINTABLE = Pattern.compile("[^!-~]+");

  private final Map<Set<InetSocketAddress>, Connection> open = new LinkedHashMap<>(16, 0.75f, true);

  /** Those with the lowest hashes are a fair sample of all, wherever in the capture they lie. */
  private final NavigableSet<String> texts =
      new TreeSet<>(
          Comparator.<String>comparingLong(text -> new SplittableRandom(text.hashCode()).nextLong())
              .thenComparing(Comparator.naturalOrder()));

  private final ByteBuffer picture = ByteBuffer.allocate(Texture.SIDE * Texture.SIDE);

  @Override
  public void accept(TcpSegments.Segment segment) {
    Set<InetSocketAddress> ends =
        segment.source().equals(segment.destination())
            ? Set.of(segment.source())
            : Set.of(segment.source(), segment.destination());
    Connection connection = open.get(ends);
    if (connection == null || connection.isEndedBy(segment)) {
      if (connection != null || open.size() == MAX_OPEN) {
        keep(
            requireNonNull(open.remove(connection == null ? open.keySet().iterator().next() : ends))
                .text());
      }
      connection = new Connection(segment);
      open.put(ends, connection);
    }
    connection.add(segment).ifPresent(this::keep);
    int length =
        Math.min(
            segment.payload().remaining(),
            Math.min(picture.remaining(), PICTURED_PER_CONNECTION - connection.pictured));
    picture.put(segment.payload().slice(0, length));
    connection.pictured += length;
  }

  private void keep(String text) {
    String plain = UNPRINTABLE.matcher(text).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    texts.add(plain.substring(0, Math.min(MAX_CHARACTERS, plain.length())));
    if (texts.size() > MAX_TEXTS) {
      texts.pollLast();
    }
  }

  /** Ends all connections, and returns the different texts, sorted. */
  public List<String> texts() {
    open.values().forEach(connection -> keep(connection.text()));
    open.clear();
    return texts.stream().sorted().toList();
  }

  /** That of the picture of the connections' first bytes. */
  public float[] texture() {
    return Texture.of(picture.array());
  }
}
