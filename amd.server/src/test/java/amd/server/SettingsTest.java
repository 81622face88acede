package amd.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.api.scan.Section;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static Settings of(String lines) {
    return Settings.of(
        new Section(
            "server",
            Stream.of(lines.split(" "))
                .filter(line -> !line.isEmpty())
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]))),
        "1");
  }

  @Test
  void byDefaultNothingLeavesTheMachineAndNothingIsQuarantined() {
    assertThat(of("").listeners()).isEmpty();
    assertThat(of("").quarantine()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "queueSize=0                              | at least 1",
        "samplePercent=101                        | from 0 to 100",
        "quarantine=yes                           | true or false",
        "keyStore=a.p12                           | go together",
        "syslog=                                  | tcp://HOST:PORT",
        "syslog=tcp://logs.example                | tcp://HOST:PORT",
        "webhook=https://a.example                | go together",
        "webhook=ftp://a.example webhookSecret=hush | https://",
        "webhook=https://a.example webhookSecret=hush | random bytes",
        "notify=block,bad                         | verdicts"
      })
  void aWrongSettingIsNamedAndNoSecretIsQuoted(String lines, String cause) {
    assertThatThrownBy(() -> of(lines))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hush");
  }
}
