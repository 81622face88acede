package amd.extract.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxReportTest {
  private static final String DROIDBOX =
      """
      {"apkName": "a.apk", "enfperm": [], "accessedfiles": {"17": "/data/data/a/files/x"},
       "sendsms": {"10.5": {"number": "0", "type": "sms"}},
       "opennet": {"9.0": {"destport": "443"}},
       "fdaccess": {"0.25": {"operation": "write", "path": "/data/data/a/files/x", "data": "00"}}}
      """;

  private static final String CUCKOO =
      """
      {"info": {"package": ""}, "network": {"udp": [{"time": 2.9, "dport": 53}], "hosts": ["192.0.2.1"]},
       "droidmon": {"api": {}, "threads_tree": {"7": [
         {"class": "libcore.io.IoBridge", "method": "open", "type": "file", "args": ["/sdcard/x", "0"]},
         {"class": "android.app.Activity", "method": "startActivity", "type": "generic", "args": [{"a": 1}]}]}}}
      """;

  @TempDir Path folder;

  @Test
  void droidBoxEventsComeInOrderOfTime() throws IOException {
    Read read = Read.text(DROIDBOX);

    assertThat(read.events())
        .extracting(Event::name, Event::topic)
        .containsExactly(
            tuple("write:app-files", Event.Topic.SYSTEM),
            tuple("opennet:443", Event.Topic.NETWORK),
            tuple("sendsms", Event.Topic.IPC));
    assertThat(read.times()).containsExactly(0L, 8400L, 10_200L);
  }

  @Test
  void cuckooGivesMethodsCallsAndFlows() throws IOException {
    String calls =
        "{\"behavior\": {\"processes\": [{\"calls\": [{\"api\": \"b\", \"time\": 1500000002}, {\"api\": \"a\", \"time\": 1500000000}]}]}}";

    assertThat(Read.text(CUCKOO).names(Channel.HOOKS))
        .containsExactly(
            "libcore.io.IoBridge.open:storage", "android.app.Activity.startActivity", "udp:53");
    assertThat(Read.text(calls).names(Channel.HOOKS)).containsExactly("a", "b");
    assertThat(Read.text(calls).times()).containsExactly(0L, 1800L);
  }

  @Test
  void otherOrCutOffJsonIsAProblem() throws IOException {
    assertThat(Read.text("{\"permissions\": []}").problem()).contains("not a report");
    assertThat(Read.text(DROIDBOX.substring(0, 100)).problem()).contains("cut off at line 2");
    assertThat(Read.text("{\"sendsms\": {}}").problem()).contains("no event");
  }

  @Test
  void reportsAndLogsAreKnownByContentAndFactsAndProseAreLeftAlone() throws IOException {
    assertThat(new ReportReader().read(Files.writeString(folder.resolve("a.json"), CUCKOO)))
        .isPresent();
    assertThat(
            new ReportReader()
                .read(
                    Files.writeString(
                        folder.resolve("b.json"), "{\"package\": \"a\", \"behavior\": \"good\"}")))
        .isEmpty();
    assertThat(
            new RecordingReader()
                .read(Files.writeString(folder.resolve("c.txt"), "getpid() = 1\n".repeat(5))))
        .isPresent();
    assertThat(
            new RecordingReader()
                .read(
                    Files.writeString(
                        folder.resolve("d.txt"), "getpid() = 1\nis what it prints.\n".repeat(3))))
        .isEmpty();
    assertThat(new RecordingReader().read(Files.writeString(folder.resolve("e.STRACE"), "damaged")))
        .isPresent();
  }
}
