package amd.extract.trace;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.tools.fixture.Captures;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaptureTest {
  private static final byte[] SYN = Captures.ipv4(6, Captures.tcp(443, Captures.SYN, ""));
  private static final byte[] GET =
      Captures.ipv6(6, Captures.tcp(80, Captures.ACK, "GET / HTTP/1.1"));
  private static final byte[] NO_SUCH_NAME = Captures.ipv4(17, Captures.dns(0x8183));

  private static List<String> flags(Read read) {
    return read.names(Channel.PACKETS).stream()
        .filter(name -> !name.matches("kilobytes|address-entropy"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "101, ''",
    "0, 02000000",
    "1, 020000000001 020000000002 0800",
    "1, 020000000001 020000000002 88a8 0001 8100 0002 0800",
    "113, 0000 0001 0006 0200000000010000 0800",
    "276, 0800 0000 00000001 0001 00 06 0200000000010000"
  })
  void everyLinkTypeLeadsToTheSamePacket(int linkType, String header) throws IOException {
    Read read =
        Read.bytes(
            Captures.pcap(
                ByteOrder.LITTLE_ENDIAN, linkType, 5, Captures.join(Captures.hex(header), SYN)));

    assertThat(flags(read)).containsExactly("tcp:443", "tcp:syn");
    assertThat(read.events().filter(event -> event.name().equals("address-entropy")))
        .extracting(Event::amount)
        .containsExactly(1.0);
  }

  @Test
  void bothFormatsAndBothByteOrdersGiveTheSameSteps() throws IOException {
    Read read =
        Read.bytes(
            Captures.pcap(
                ByteOrder.BIG_ENDIAN, Captures.RAW_IP, 1_700_000_000, SYN, GET, NO_SUCH_NAME));
    byte[] sections =
        Captures.join(
            Captures.pcapng(ByteOrder.LITTLE_ENDIAN, Captures.RAW_IP, 1_700_000_000, SYN),
            Captures.pcapng(
                ByteOrder.BIG_ENDIAN, Captures.RAW_IP, 1_700_000_001, GET, NO_SUCH_NAME));

    assertThat(flags(read))
        .containsExactly("tcp:443", "tcp:syn", "tcp:80", "http:GET", "udp:53", "dns:no-such-name");
    assertThat(read.times()).containsExactly(0L, 600L, 1800L);
    assertThat(Read.bytes(sections)).isEqualTo(read);
  }

  @Test
  void aCutOffLastPacketIsNormalAndDamageOrAForeignLinkIsNot() throws IOException {
    byte[] whole = Captures.pcap(ByteOrder.BIG_ENDIAN, Captures.RAW_IP, 5, SYN, GET);
    Read cut = Read.bytes(Arrays.copyOf(whole, whole.length - 3));
    whole[24 + 16 + SYN.length + 8] = 0x7f;

    assertThat(flags(cut)).containsExactly("tcp:443", "tcp:syn");
    assertThat(cut.problems()).isEmpty();
    assertThat(Read.bytes(whole).problem()).contains("damaged near byte 96");
    assertThat(Read.bytes(Captures.pcap(ByteOrder.BIG_ENDIAN, 253, 5, SYN)).problem())
        .contains("link type 253");
  }

  @Property(seed = "1")
  void noDamageMakesItThrowOrPassForAnEmptyRun(@ForAll Random random) throws IOException {
    byte[] bytes =
        random.nextBoolean()
            ? Captures.pcap(ByteOrder.BIG_ENDIAN, Captures.RAW_IP, 5, SYN, GET, NO_SUCH_NAME)
            : Captures.pcapng(ByteOrder.LITTLE_ENDIAN, Captures.RAW_IP, 5, SYN, GET, NO_SUCH_NAME);
    for (int i = random.nextInt(8); i >= 0; i--) {
      bytes[4 + random.nextInt(bytes.length - 4)] = (byte) random.nextInt();
    }
    Read read = Read.bytes(bytes);

    assertThat(read.steps().size() + read.problems().size()).isPositive();
  }
}
