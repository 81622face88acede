package amd.runtime.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompanionsTest {
  private static List<String> pair(String... names) {
    Function<Path, Companions.Content> look =
        file ->
            file.toString().matches(".*(strace|pcap).*")
                ? Companions.Content.RECORDING
                : file.toString().endsWith(".apk")
                    ? Companions.Content.ONE_APP
                    : Companions.Content.OTHER;
    return Companions.pair(Stream.of(names).map(Path::of).toList(), look).stream()
        .map(found -> found.file() + "" + found.recordings())
        .toList();
  }

  @Test
  void recordingsGoToTheAppWithTheirName() {
    assertThat(pair("a.apk", "a.apk.pcap", "a.strace.gz", "a.txt", "b.apk"))
        .containsExactly("a.apk[a.apk.pcap, a.strace.gz]", "a.txt[]", "b.apk[]");
  }

  @Test
  void aLongerNameAnotherFolderOrNoAppLeavesThemOnTheirOwn() {
    assertThat(pair("com.a.apk", "com.a.b.strace", "x/com.a.strace", "run.pcap", "run.strace"))
        .hasSize(5)
        .allMatch(found -> found.endsWith("[]"));
  }
}
