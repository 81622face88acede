package amd.extract.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.tools.fixture.Zip;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StraceTest {
  private static final List<String> CALLS =
      List.of(
          "openat(AT_FDCWD, \"/data/user/0/a.b/files/x\", O_RDONLY) = -1 ENOENT (No such file or directory)",
          "ioctl(8, BINDER_WRITE_READ, 0xffde2e28) = 0",
          "getuid32()                              = 10144",
          "write(2, \"a) = -1 EIO\", 11) = 11");

  private static final long JUST_BEFORE_MIDNIGHT = 1_700_006_398_700_000L;

  private static String seconds(long micros, String wholeFormat) {
    return String.format(
        Locale.ROOT, wholeFormat + ".%06d", micros / 1_000_000, micros % 1_000_000);
  }

  private static String timeOfDay(long micros) {
    long second = micros / 1_000_000;
    return String.format(
        Locale.ROOT,
        "%02d:%02d:%02d.%06d",
        second / 3600 % 24,
        second / 60 % 60,
        second % 60,
        micros % 1_000_000);
  }

  /** Takes how to print a call from its time, the gap before it and its text. */
  private static Read record(List<Integer> gaps, LineFormat format) throws IOException {
    StringBuilder log = new StringBuilder();
    long micros = JUST_BEFORE_MIDNIGHT;
    for (int i = 0; i < gaps.size(); i++) {
      long gap = i == 0 ? 0 : gaps.get(i);
      micros += gap;
      log.append(format.line(micros, gap, CALLS.get(i % CALLS.size()))).append('\n');
    }
    return Read.text(log.toString());
  }

  private interface LineFormat {
    String line(long micros, long gap, String call);
  }

  @Property(seed = "1", tries = 50)
  void everyWayToPrintTimesGivesTheSameSteps(
      @ForAll @Size(min = 1, max = 40) List<@IntRange(max = 2_000_000) Integer> gaps)
      throws IOException {
    Read expected = record(gaps, (micros, gap, call) -> seconds(micros, "%d") + " " + call);

    assertThat(expected.problems()).isEmpty();
    assertThat(expected.events()).hasSameSizeAs(gaps);
    for (LineFormat format :
        List.<LineFormat>of(
            (micros, gap, call) -> timeOfDay(micros) + " " + call,
            (micros, gap, call) -> seconds(gap, "%6d") + " " + call + " <0.000012>",
            (micros, gap, call) -> "812   " + seconds(gap, "%6d") + " " + call + "\r\r",
            (micros, gap, call) -> "[pid   812] " + seconds(micros, "%d") + "000 " + call,
            (micros, gap, call) ->
                "812<main> "
                    + timeOfDay(micros)
                    + " (+"
                    + seconds(gap, "%6d")
                    + ") [ 257] [00007fd0] "
                    + call)) {
      assertThat(record(gaps, format)).isEqualTo(expected);
    }
  }

  @Test
  void aCallIsNamedByItsTargetAndItsError() throws IOException {
    Read read = Read.text(String.join("\n", CALLS));

    assertThat(read.events())
        .extracting(Event::name, Event::topic)
        .containsExactly(
            tuple("openat:app-files!ENOENT", Event.Topic.SYSTEM),
            tuple("ioctl:BINDER_WRITE_READ", Event.Topic.IPC),
            tuple("getuid", Event.Topic.SYSTEM),
            tuple("write", Event.Topic.SYSTEM));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mmap2(...) = 0 | mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, 3, 0) = 0x7f00
          fstatat64(AT_FDCWD, "/system/lib/libc.so", ..., 0) = 0 | newfstatat(AT_FDCWD</>, "/system/lib64/libc.so", {st_size=1, ...}, 0) = 0
          _llseek(...) = 0 | lseek(3</data/a>, 0, SEEK_CUR) = 0
          open("/data/data/a.b/databases/x", O_RDWR) = 3 | openat(4</a\\"b>, "/data/user/10/c.d/databases/y", O_RDWR) = 3</data/y>
          ioctl(8, 0xc0186201, 0xbe) = 0 | ioctl(8</dev/binder>, _IOC(_IOC_READ@_IOC_WRITE, 0x62, 0x1, 0x30), 0x7f) = 0
          ioctl(..., BINDER_WRITE_READ, ...) = 0 | ioctl(8, 0xc0306201, 0x7f) = 0
          socket(PF_LOCAL, SOCK_STREAM, 0) = 4 | socket(AF_UNIX, SOCK_STREAM, 0) = 4<UNIX-STREAM:[99]>
          access("/dev/a", F_OK) = 0 | faccessat(AT_FDCWD, "\\x2f\\x64\\x65\\x76\\x2f\\x61", F_OK) = 0
          """)
  void theProcessorAndTheOptionsDoNotShow(String one, String other) throws IOException {
    assertThat(Read.text(one).events()).hasSize(1);
    assertThat(Read.text(other.replace('@', '|'))).isEqualTo(Read.text(one));
  }

  @Test
  void wholeSecondsGiveAStepEachAndNoTimesGiveStepsOf500Calls() throws IOException {
    Read coarse =
        Read.text(
            "10:00:00 getpid() = 1\n10:00:00 getpid() = 1\n10:00:01 getpid() = 1\n10:00:02 getpid() = 1\n");
    Read untimed = Read.text("getpid() = 1\n".repeat(1100));

    assertThat(coarse.times()).containsExactly(0L, 600L, 1800L);
    assertThat(untimed.steps())
        .extracting(step -> step.events().size())
        .containsExactly(500, 500, 100);
    assertThat(untimed.steps()).allMatch(step -> step.startMillis().isEmpty());
  }

  @Test
  void aClockThatIsSetBackLosesNoEvent() throws IOException {
    Read read =
        Read.text(
            "1700000100.0 getpid() = 1\n1700000000.0 getpid() = 1\n1700000001.3 getpid() = 1\n");

    assertThat(read.times()).containsExactly(0L, 1200L);
    assertThat(read.events()).hasSize(3);
  }

  @Test
  void anAttachedProcessHasItsLowestThreadAsTheMainOne() throws IOException {
    Read read =
        Read.text(
            """
            strace: Process 700 attached with 2 threads
            [pid   705] futex(0x1, FUTEX_WAIT, 0, NULL <unfinished ...>
            [pid   700] openat(AT_FDCWD, "/proc/1/stat", O_RDONLY <unfinished ...>
            [pid   705] <... futex resumed>) = 0
            [pid   700] <... openat resumed>) = -1 EACCES (Permission denied)
            [pid   700] --- SIGCHLD {si_signo=SIGCHLD} ---
            [pid   700] read(3, 0x1, 1) = ? ERESTARTSYS (To be restarted)
            [pid   700] +++ exited with 0 +++
            """);

    assertThat(read.names(Channel.CALLS))
        .containsExactly("openat:processes!EACCES", "read!ERESTARTSYS");
    assertThat(read.names(Channel.THREADS)).containsExactly("futex");
    assertThat(read.names(Channel.SIGNALS)).containsExactly("SIGCHLD");
    assertThat(read.problems()).isEmpty();
  }

  @Test
  void aChildWhoseIdHasWrappedAroundDoesNotBecomeTheMainThread() throws IOException {
    String child = "400 futex(0x1) = 0\n32000 getuid() = 0\n";

    assertThat(Read.text("32000 clone(0x1 <unfinished ...>\n" + child).names(Channel.THREADS))
        .containsExactly("futex");
    assertThat(Read.text("32000 getpid() = 1\n".repeat(30) + child).names(Channel.THREADS))
        .containsExactly("futex");
  }

  @Test
  void linesThatStraceOrTheProgramBreaksAreJoined() throws IOException {
    Read read =
        Read.text(
            """
            write(2, "hi\\n", 3hi
            ) = -1 EPIPE (Broken pipe)
            vfork(strace: Process 20 attached
             <unfinished ...>
            [pid    20] getpid() = 20
            [pid 32000] <... vfork resumed>) = 20
            [pid 32000] close(3) = 0
            """);

    assertThat(read.names(Channel.CALLS)).containsExactly("write!EPIPE", "clone", "close");
    assertThat(read.names(Channel.THREADS)).containsExactly("getpid");
  }

  @Test
  void trafficOnAnInternetSocketIsNetworkUntilItIsClosed() throws IOException {
    Read read =
        Read.text(
            """
            socket(AF_INET, SOCK_STREAM, IPPROTO_IP) = 5
            connect(5, {sa_family=AF_INET, sin_port=htons(443), sin_addr=inet_addr("192.0.2.1")}, 16) = 0
            sendto(5, "x", 1, 0, NULL, 0) = 1
            close(5) = 0
            sendto(5, "x", 1, 0, NULL, 0) = 1
            """);

    assertThat(read.names(Channel.CALLS))
        .containsExactly("socket:inet", "connect:inet:443", "sendto:inet", "close", "sendto");
    assertThat(read.events().map(Event::topic))
        .endsWith(Event.Topic.NETWORK, Event.Topic.SYSTEM, Event.Topic.IPC);
  }

  @Test
  void aSummaryAByteOrderMarkAHugeLineAndACutOffEndAreNormal() throws IOException {
    Read read =
        Read.text(
            "\uFEFFwrite(1, \""
                + "x".repeat(300_000)
                + "\", 300000) = -1 EIO (I/O error)\n\n"
                + "% time     seconds  usecs/call     calls    errors syscall\n"
                + "------ ----------- ----------- --------- --------- ----------------\n"
                + "  4.73    0.000118          39         3           read\n".repeat(5)
                + "100.00    0.002493                   299         3 total\nope");

    assertThat(read.names(Channel.CALLS)).containsExactly("write!EIO");
    assertThat(read.problems()).isEmpty();
  }

  @Test
  void aFileThatIsMostlySomethingElseNamesItsFirstBadLine() throws IOException {
    Read read = Read.text("getpid() = 1\ngetpid() = 1\n" + "main(int argc\n".repeat(3));

    assertThat(read.problem()).contains("3 of 5 lines", "line 3");
    assertThat(read.events()).hasSize(2);
    assertThat(Read.text("getpid() = 1\n".repeat(300) + "\0".repeat(300_000)).problem())
        .contains("300000 of 303900 bytes", "line 301");
    assertThat(Read.text("").problem()).contains("empty");
    assertThat(Read.text("strace: attach: Operation not permitted\n").problem())
        .contains("no system call");
  }

  @Test
  void gzipIsReadAndOneThatIsCutOffIsAProblem() throws IOException {
    String text =
        IntStream.range(0, 5000)
            .mapToObj(i -> "getpid() = " + i + "\n")
            .collect(Collectors.joining());
    byte[] packed = Zip.gzip(text.getBytes(UTF_8));

    assertThat(Read.bytes(packed)).isEqualTo(Read.text(text));
    assertThat(Read.bytes(Arrays.copyOf(packed, packed.length / 2)).problem()).contains("cut off");
  }

  @Property(seed = "1")
  void noDamageMakesItThrowOrPassForAnEmptyRun(@ForAll Random random) throws IOException {
    byte[] bytes =
        ("[pid 1] 10:00:00.1 "
                + String.join("\n2 0.1 ", CALLS)
                + "\n<... a resumed>) = 0\nsocket(AF_INET) = 99999999999\n")
            .getBytes(UTF_8);
    String marks = "\\\"()[]<>=-9 \n.:";
    for (int i = random.nextInt(30); i >= 0; i--) {
      bytes[random.nextInt(bytes.length)] =
          (byte)
              (random.nextBoolean()
                  ? random.nextInt()
                  : marks.charAt(random.nextInt(marks.length())));
    }
    Read read = Read.bytes(Arrays.copyOf(bytes, random.nextInt(bytes.length)));

    assertThat(read.steps().size() + read.problems().size()).isPositive();
  }
}
