package amd.extract.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Feed;
import amd.api.sample.Input;
import amd.api.sample.Step;
import amd.tools.fixture.Captures;
import amd.tools.fixture.Zip;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
  /** 22:13:20 in UTC. */
  private static final long START = 1_700_000_000;

  @TempDir Path folder;

  private Path capture(long firstSecond) throws IOException {
    byte[] packet = Captures.ipv4(17, Captures.dns(0));
    return Files.write(
        folder.resolve("a.pcap"),
        Captures.pcap(ByteOrder.BIG_ENDIAN, Captures.RAW_IP, firstSecond, packet));
  }

  private Path log(String first, String second) throws IOException {
    return Files.writeString(
        folder.resolve("b.strace"), first + " getpid() = 1\n" + second + " getuid() = 1\n");
  }

  @Test
  void aCaptureLandsAtItsTimeInAnyTimeZone() throws IOException {
    Read byDate = Read.of(capture(START + 3), log("1700000000.000000", "1700000003.100000"));

    assertThat(byDate.times()).containsExactly(0L, 3000L);
    assertThat(byDate.steps().get(1).events())
        .extracting(Event::name)
        .startsWith("getuid", "udp:53");
    assertThat(Read.of(log("03:58:20.000000", "03:58:23.100000"), capture(START + 3)))
        .isEqualTo(byDate);
  }

  @Test
  void twoLogsWithTimesOfDayKeepTheirDistance() throws IOException {
    Path later = Files.writeString(folder.resolve("c.strace"), "00:10:00.000000 getpid() = 1\n");

    assertThat(Read.of(log("23:50:00.000000", "23:50:00.100000"), later).times())
        .containsExactly(0L, 1_200_000L);
  }

  @Test
  void anEarlierCaptureDoesNotMoveTheBordersOfTheCalls() throws IOException {
    Read read = Read.of(capture(START - 1), log("1700000000.000000", "1700000000.500000"));

    assertThat(read.times()).containsExactly(0L, 1200L);
    assertThat(read.steps().get(1).events()).hasSize(2);
  }

  @Test
  void recordingsWithoutACommonClockStartTogether() throws IOException {
    assertThat(Read.of(capture(START), log("0.000000", "0.100000")).steps()).hasSize(1);
  }

  @Test
  void oneThatCannotBeReadIsNamedAndTheOthersCount() throws IOException {
    Read read = Read.of(folder.resolve("missing.pcap"), log("0.0", "0.1"));

    assertThat(read.problem()).contains("missing.pcap", "no such file");
    assertThat(read.events()).hasSize(2);
  }

  @Test
  @Timeout(60)
  void aGzippedFeedGoesOnAfterAPauseBetweenMembers() throws IOException {
    byte[] member = Zip.gzip("     0.100000 getpid() = 1\n".getBytes(UTF_8));
    PipedOutputStream pipe = new PipedOutputStream();
    Feed feed = new Feed(new PipedInputStream(pipe), false, Optional.empty());
    PrintStream out = new PrintStream(pipe);
    out.writeBytes(member);
    Consumer<Step> goOn =
        step -> {
          out.writeBytes(member);
          out.close();
        };

    assertThat(Read.of(Input.feed("live", feed), goOn).events()).hasSize(2);
  }

  @Test
  @Timeout(60)
  void aFeedGivesAStepWhenItFallsSilentAndEndsWhenTheAppHas() throws IOException {
    Path file =
        Files.writeString(folder.resolve("live"), "     0.000000 getpid() = 1\n     0.100000 getu");
    try (InputStream in = Files.newInputStream(file);
        PrintStream more =
            new PrintStream(Files.newOutputStream(file, StandardOpenOption.APPEND))) {
      Iterator<String> later =
          List.of("id() = 0\n", "     0.000001 +++ exited with 0 +++\n").iterator();
      Consumer<Step> goOn = step -> more.print(later.next());
      Read read = Read.of(Input.feed("live", new Feed(in, true, Optional.empty())), goOn);

      assertThat(read.names(Channel.CALLS)).containsExactly("getpid", "getuid");
    }
  }
}
