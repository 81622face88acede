package amd.addon.traffic.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.TcpSegments;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Random;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Test;

class FlowReaderTest {
  private static final int SYN = 2;
  private static final int ACK = 16;

  private final FlowReader reader = new FlowReader();

  private void send(int from, int to, int flags, ByteBuffer payload) {
    InetAddress host = InetAddress.getLoopbackAddress();
    reader.accept(
        new TcpSegments.Segment(
            new InetSocketAddress(host, from),
            new InetSocketAddress(host, to),
            flags,
            payload.remaining(),
            payload));
  }

  private void send(int from, int to, int flags, String payload) {
    send(from, to, flags, ISO_8859_1.encode(payload));
  }

  @Test
  void repeatsCollapseAndAQuerysValuesAreLeftOut() {
    for (int client = 50_000; client < 50_003; client++) {
      send(client, 80, SYN, "");
      send(80, client, SYN | ACK, "");
      send(
          client,
          80,
          ACK,
          "GET /v2/"
              + client
              + "?imei=123&to=me HTTP/1.1\r\nHOST: example.com\r\nUser-Agent: Dalvik\u001b\r\n\r\n");
      send(80, client, ACK, "x".repeat(600));
      send(client, 80, ACK, "");
      send(80, client, ACK, "x".repeat(700));
    }

    assertThat(reader.texts())
        .containsExactly(
            "http get example.com /v0/0?imei&to dalvik", "tcp 80 open accept out 64 in 512");
  }

  @Test
  void theServerOfARealClientHelloIsNamed() throws Exception {
    SSLEngine client = SSLContext.getDefault().createSSLEngine("api.example.com", 443);
    client.setUseClientMode(true);
    ByteBuffer hello = ByteBuffer.allocate(client.getSession().getPacketBufferSize());
    client.wrap(ByteBuffer.allocate(0), hello);

    send(50_000, 443, ACK, hello.flip());

    assertThat(reader.texts())
        .singleElement()
        .asString()
        .startsWith("tcp 443 api.example.com out ");
  }

  @Test
  void ofManyFlowsSomeOfTheLateOnesAreKeptToo() {
    for (int port = 1; port < 20_000; port++) {
      send(50_000, port, SYN, "");
    }

    assertThat(reader.texts())
        .hasSize(FlowReader.MAX_TEXTS)
        .anyMatch(text -> text.matches("tcp 19\\d{3} open"))
        .anyMatch(text -> text.matches("tcp \\d{1,3} open"));
  }

  @Test
  void noiseHasCornersAndBlacknessHasNone() {
    byte[] noise = new byte[Texture.SIDE * Texture.SIDE];
    assertThat(Texture.of(noise)).containsOnly(0);

    new Random(1).nextBytes(noise);
    float[] texture = Texture.of(noise);

    assertThat(texture[0]).isBetween(0.05f, 0.95f);
    assertThat(Math.exp(texture[texture.length - 1])).isGreaterThan(1000);
  }
}
