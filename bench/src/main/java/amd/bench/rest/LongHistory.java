package amd.bench.rest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A million stored scans, and the time of a page of them. */
final class LongHistory {
  private static final int CALLS = 21;

  /**
   * The newest scan, copied to each of the 1,000,000 seconds before it. One in a hundred is in
   * review, and one in 10,000 blocked.
   */
  private static final String FILL =
      """
      BEGIN;
      CREATE TEMP TABLE model AS SELECT * FROM scan JOIN report USING (seq) ORDER BY seq DESC LIMIT 1;
      WITH RECURSIVE n(i) AS (SELECT 1000000 UNION ALL SELECT i - 1 FROM n WHERE i > 1)
      INSERT INTO scan SELECT seq - i * 1000000, finished, submitter, 'app-' || i || '.apk', input,
        iif(i = 999999, sha256, lower(hex(randomblob(32)))), 'com.example.app' || (i % 50000),
        CASE WHEN i % 10000 = 0 THEN 'BLOCK' WHEN i % 100 = 0 THEN 'REVIEW' ELSE 'ALLOW' END, score, pipeline FROM n, model;
      INSERT OR IGNORE INTO report SELECT scan.seq, reasons, NULL, NULL, json FROM scan, model;
      COMMIT;
      """;

  private LongHistory() {}

  /** Fills the database of a server that has stopped. */
  static void fill(Path home) throws SQLException {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + home.resolve("database/amd.sqlite"));
        Statement statement = database.createStatement()) {
      statement.executeUpdate("PRAGMA cache_size = -500000");
      statement.executeUpdate(FILL);
    }
  }

  static void print(Subject server, String sha256) throws IOException {
    String middle = Instant.now().minusSeconds(500_000).toString();
    try (Wire client = server.connect()) {
      client.get("/v1/me").ok();
      for (String query :
          List.of(
              "",
              "limit=1000",
              "until=" + middle,
              "verdict=block",
              "package=com.example.app77",
              "sha256=" + sha256,
              "q=app-12",
              "q=nowhere",
              "verdict=allow&q=nowhere")) {
        double[] millis = new double[CALLS];
        int items = 0;
        for (int call = 0; call < CALLS; call++) {
          long start = System.nanoTime();
          String page = client.get("/v1/scans?" + query).ok();
          millis[call] = (double) (System.nanoTime() - start) / 1e6;
          items = page.split("\"id\":", -1).length - 1;
        }
        Arrays.sort(millis);
        System.out.printf(
            Locale.ROOT,
            "  ?%-26.26s %4d scans, median %5.1f ms, slowest %5.1f ms%n",
            query,
            items,
            millis[CALLS / 2],
            millis[CALLS - 1]);
      }
    }
  }
}
