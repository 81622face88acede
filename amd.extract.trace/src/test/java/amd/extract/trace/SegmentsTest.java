package amd.extract.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.sample.TcpSegments;
import amd.tools.fixture.Captures;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentsTest {
  @Test
  void onlyTheTcpOfCapturesComesOutWithItsEndsAndItsPayload(@TempDir Path folder)
      throws IOException {
    byte[] padded =
        Captures.join(Captures.ipv4(6, Captures.tcp(80, Captures.ACK, "hello")), new byte[9]);
    byte[] cut =
        Arrays.copyOf(Captures.ipv6(6, Captures.tcp(443, Captures.SYN, "x".repeat(100))), 70);
    Path capture =
        Files.write(
            folder.resolve("a.pcap"),
            Captures.pcap(
                ByteOrder.BIG_ENDIAN,
                Captures.RAW_IP,
                1,
                padded,
                Captures.ipv4(17, Captures.dns(0)),
                cut));
    Path log = Files.writeString(folder.resolve("a.strace"), "getpid() = 7\n");
    List<Problem> problems = new ArrayList<>();
    List<TcpSegments.Segment> segments = new ArrayList<>();

    new SegmentsExtractor()
        .extract(Input.recording(log).withRecordings(List.of(capture)), problems::add)
        .orElseThrow()
        .forEach(segments::add);

    assertThat(problems).isEmpty();
    assertThat(segments)
        .extracting(
            each -> each.destination().getPort(),
            TcpSegments.Segment::flags,
            TcpSegments.Segment::payloadBytes,
            each -> UTF_8.decode(each.payload()).toString())
        .containsExactly(tuple(80, Captures.ACK, 5, "hello"), tuple(443, Captures.SYN, 100, "xx"));
    assertThat(segments.get(0).source().getHostString()).isEqualTo("192.0.2.1");
    assertThat(new SegmentsExtractor().extract(Input.recording(log), problems::add)).isEmpty();
  }
}
