package amd.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.api.scan.Verdict;
import amd.report.Digest;
import amd.server.Stored;
import amd.server.history.ScanId;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.PortUnreachableException;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SyslogTest {
  private static final List<Digest> BLOCKED =
      List.of(Stored.scan(new ScanId(1_500_000), Stored.hash(1), "a", Verdict.BLOCK).digest());

  @Test
  @Timeout(60)
  void aDatagramHoldsOneMessageAndAClosedPortIsAFailure() throws IOException {
    Syslog syslog;
    try (DatagramSocket receiver = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      syslog = new Syslog(URI.create("udp://127.0.0.1:" + receiver.getLocalPort()), "1");
      syslog.deliver(BLOCKED);
      DatagramPacket packet = new DatagramPacket(new byte[9999], 9999);
      receiver.receive(packet);

      assertThat(new String(packet.getData(), 0, packet.getLength(), UTF_8))
          .startsWith("<106>1 1970-01-01T00:00:01.500Z - amd - scan - CEF:0|AMD|AMD|1|block|")
          .endsWith("blocked.");
    }
    assertThatThrownBy(() -> syslog.deliver(BLOCKED)).isInstanceOf(PortUnreachableException.class);
  }
}
