package amd.extract.trace;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class CountTableTest {
  private static final String TABLE =
      """
      % time     seconds  usecs/call     calls    errors syscall
      ------ ----------- ----------- --------- --------- ----------------
       60.00    0.000300          10        30         4 openat
       40,00    0,000200           2       100           mmap2
      ------ ----------- ----------- --------- --------- ----------------
      100.00    0.000500                   130         4 total
      """;

  private static List<String> counts(String text) throws IOException {
    Read read = Read.text(text);
    assertThat(read.problems()).isEmpty();
    return read.events()
        .filter(event -> event.channel() == Channel.TALLY && !event.equals(Event.RUN))
        .map(event -> event.name() + " " + (int) event.amount())
        .toList();
  }

  @Test
  void aSummaryGivesTheCountsUnderTheirUsualNames() throws IOException {
    assertThat(counts(TABLE)).containsExactly("mmap 100", "openat 30");
    assertThat(counts("\uFEFF" + TABLE.toUpperCase(Locale.ROOT).replace("\n", "\r\n\r\n")))
        .isEqualTo(counts(TABLE));
  }

  @Test
  void theTablesOfSeveralModesAddUp() throws IOException {
    assertThat(counts(TABLE + "System call usage summary for 32 bit mode:\n" + TABLE))
        .containsExactly("mmap 200", "openat 60");
  }

  @Test
  void columnsMayComeInAnyOrder() throws IOException {
    assertThat(
            counts(
                "syscall errors calls\n---- --- ---\nread 2 7\nwrite 9\n---- --- ---\ntotal 2 16\n"))
        .containsExactly("read 7", "write 9");
  }

  @Test
  void aTableAfterTheCallsIsNotCountedAgain() throws IOException {
    assertThat(counts("getpid() = 7\n" + TABLE)).isEmpty();
  }

  @Test
  void aCutOffOrDamagedTableIsAProblem() throws IOException {
    for (String text :
        List.of(TABLE.substring(0, TABLE.indexOf(" 40,00")), TABLE.replace(" 30 ", " x "))) {
      assertThat(Read.text(text).problem()).contains("cut off, or has a damaged row");
    }
  }
}
