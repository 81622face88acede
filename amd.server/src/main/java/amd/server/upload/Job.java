package amd.server.upload;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.sample.Input;
import amd.server.history.ScanId;
import amd.server.store.Row;
import amd.server.store.Sql;
import amd.server.wire.Json;
import java.util.List;
import java.util.Optional;

/**
 * A scan that was asked for.
 *
 * @param parts the file, and then its recordings
 * @param starts how often it was running when a server died
 */
public record Job(ScanId id, String submitter, Order order, List<Part> parts, long starts) {
  /** How to scan. */
  public record Order(
      Input.Kind input,
      boolean full,
      boolean explain,
      boolean cacheable,
      Optional<String> reference) {}

  /**
   * An uploaded file.
   *
   * @param name the caller's, which is never a path here
   */
  public record Part(String name, String sha256) {}

  /** Reads a row of the table {@code job}. */
  public static Job of(Row row) {

    return new Job(
        ScanId.of(row),
        row.text("submitter"),
        new Order(
            row.constant(Input.Kind.class, "input"),
            row.flag("full"),
            row.flag("explained"),
            row.flag("cacheable"),
            row.optional("reference")),
        Json.parse(row.text("parts").getBytes(UTF_8))
            .valueStream()
            .map(part -> new Part(part.path("name").asText(), part.path("sha256").asText()))
            .toList(),
        row.number("starts"));
  }

  /** Stores it, as one that has not started. */
  public void insert(Sql sql) {
    sql.update(
        "INSERT INTO job VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)",
        id.seq(),
        submitter,
        order.input(),
        file().sha256(),
        Json.of(parts),
        order.full(),
        order.explain(),
        order.cacheable(),
        order.reference());
  }

  /** What is scanned. */
  public Part file() {
    return parts.get(0);
  }

  /** The hash of its file, if that is an app. */
  public Optional<String> app() {
    return order.input() == Input.Kind.APP ? Optional.of(file().sha256()) : Optional.empty();
  }
}
