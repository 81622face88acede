package amd.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Brings a database up to date. Its version is SQLite's {@code user_version}, and {@code N.sql}
 * leads to version N. A script that was released never changes.
 */
final class Migrations {
  private Migrations() {}

  /** The scripts in this bundle, in order. */
  static List<String> packed() {
    List<String> scripts = new ArrayList<>();
    while (true) {
      try (InputStream in = Migrations.class.getResourceAsStream((scripts.size() + 1) + ".sql")) {
        if (in == null) {
          return scripts;
        }
        scripts.add(new String(in.readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Runs the scripts that a database has not had. The caller makes that one transaction. */
  static void apply(Sql sql, List<String> scripts) {
    long version = sql.number("SELECT user_version AS n FROM pragma_user_version");
    if (version > scripts.size()) {
      throw new IllegalStateException(
          "it has version "
              + version
              + ", and this release reads up to "
              + scripts.size()
              + "; upgrade AMD");
    }
    if (version < scripts.size()) {
      scripts.stream().skip(version).forEach(sql::script);
      sql.script("PRAGMA user_version = " + scripts.size());
    }
  }
}
