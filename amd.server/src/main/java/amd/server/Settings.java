package amd.server;

import amd.api.scan.Section;
import amd.api.scan.Verdict;
import amd.server.http.Endpoint;
import amd.server.notify.Listener;
import amd.server.notify.Syslog;
import amd.server.notify.Webhook;
import amd.server.queue.ScanQueue;
import amd.server.wire.Json;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The section {@code server} of the configuration.
 *
 * @param notified the verdicts that listeners are told of
 */
record Settings(
    ScanQueue.Limits queue,
    Duration drainTime,
    int maxUploadMegabytes,
    long reserveBytes,
    Duration uploadsKept,
    Duration historyKept,
    int samplePercent,
    boolean quarantine,
    Optional<Endpoint.Tls> tls,
    List<Listener> listeners,
    Set<Verdict> notified) {

  static final List<String> KEYS =
      List.of(
          "threads",
          "queueSize",
          "scanTimeoutSeconds",
          "drainSeconds",
          "maxUploadMegabytes",
          "reserveMegabytes",
          "uploadHours",
          "historyDays",
          "samplePercent",
          "quarantine",
          "keyStore",
          "keyStorePassword",
          "syslog",
          "webhook",
          "webhookSecret",
          "notify");

  /**
   * Reads them, given the version of AMD. It throws, with a message for the operator, if one is
   * wrong.
   */
  static Settings of(Section section, String version) {
    int any = Integer.MAX_VALUE;
    requireTogether(section, "keyStore", "keyStorePassword");
    requireTogether(section, "webhook", "webhookSecret");
    return new Settings(
        new ScanQueue.Limits(
            section.number("threads", Runtime.getRuntime().availableProcessors(), 1, 1024),
            section.count("queueSize", 1000),
            Duration.ofSeconds(section.count("scanTimeoutSeconds", 600))),
        Duration.ofSeconds(section.number("drainSeconds", 25, 0, any)),
        section.count("maxUploadMegabytes", 4096),
        (long) section.number("reserveMegabytes", 256, 0, any) << 20,
        Duration.ofHours(section.number("uploadHours", 24, 0, any)),
        Duration.ofDays(section.count("historyDays", 90)),
        section.number("samplePercent", 1, 0, 100),
        section.flag("quarantine"),
        given(section, "keyStore")
            .map(file -> new Endpoint.Tls(Path.of(file), section.text("keyStorePassword"))),
        Stream.<Listener>concat(
                address(section, "syslog").map(receiver -> new Syslog(receiver, version)).stream(),
                address(section, "webhook")
                    .map(receiver -> new Webhook(receiver, section.text("webhookSecret")))
                    .stream())
            .toList(),
        notified(section));
  }

  /**
   * An empty value is given too, so that a variable which was not set cannot turn TLS or a listener
   * off.
   */
  private static Optional<String> given(Section section, String key) {
    return section.values().containsKey(key) ? Optional.of(section.text(key)) : Optional.empty();
  }

  private static void requireTogether(Section section, String first, String second) {
    if (given(section, first).isPresent() != given(section, second).isPresent()) {
      throw new IllegalArgumentException(
          "server." + first + " and server." + second + " go together");
    }
  }

  private static Optional<URI> address(Section section, String key) {
    try {
      return given(section, key).map(URI::create);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "server."
              + key
              + " needs an address that starts with its scheme, such as tls:// or https://",
          e);
    }
  }

  private static Set<Verdict> notified(Section section) {
    return given(section, "notify")
        .map(
            words ->
                Stream.of(words.split("[,;\\s]+", -1))
                    .map(
                        word ->
                            Json.constant(Verdict.class, word)
                                .orElseThrow(
                                    () ->
                                        section.wrong(
                                            "notify",
                                            "verdicts with commas between them, such as block, review")))
                    .collect(Collectors.toUnmodifiableSet()))
        .orElse(Set.of(Verdict.values()));
  }
}
