package amd.runtime.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandSandboxTest {
  @TempDir Path folder;

  private CommandSandbox sandbox(String script, String arguments) throws IOException {
    Path file = Files.writeString(folder.resolve("a script"), script);
    return new CommandSandbox(
        Map.of("command", "sh '" + file + "' " + arguments, "timeoutSeconds", "1"));
  }

  @Test
  void itIsOffWithoutACommand() {
    assertThat(new CommandSandbox(Map.of()).isEnabled()).isFalse();
  }

  @Test
  void fileNamesArriveAsArgumentsAndNoShellReadsThem() throws Exception {
    Path app = folder.resolve("a b;$(exit 3)'.apk");

    sandbox("printf '%s\\n' \"$@\" > \"$4/seen\"", "\"two words\" $HOME").record(app, folder);

    assertThat(Files.readAllLines(folder.resolve("seen")))
        .containsExactly("two words", "$HOME", app.toString(), folder.toString());
  }

  @Test
  void aFailureNamesItsStatusAndItsLastWords() {
    assertThatThrownBy(
            () -> sandbox("echo first; echo no device >&2; exit 7", "").record(folder, folder))
        .hasMessageEndingWith("status 7: no device");
  }

  @Test
  @Timeout(60)
  void pastTheTimeLimitTheCommandAndItsChildrenAreStopped() throws Exception {
    CommandSandbox sandbox =
        sandbox("(trap '' TERM; exec sleep 600) & echo $! > \"$2/pid\"; wait", "");

    assertThatThrownBy(() -> sandbox.record(folder, folder))
        .hasMessageContaining("stopped after 1 s");

    // An orphan may stay a zombie, which has no command any more.
    Optional<ProcessHandle> child =
        ProcessHandle.of(Long.parseLong(Files.readString(folder.resolve("pid")).strip()));
    while (child.flatMap(handle -> handle.info().command()).isPresent()) {
      Thread.sleep(10);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "comand | a | no setting sandbox.comand",
        "timeoutSeconds | 5s | whole number",
        "command | a \"b | quotes",
        "command | ./missing | not an executable"
      })
  void aWrongSettingIsRefusedWithItsCause(String key, String value, String cause) {
    assertThatThrownBy(() -> new CommandSandbox(Map.of()).check(Map.of(key, value)))
        .hasMessageContaining(cause);
  }
}
