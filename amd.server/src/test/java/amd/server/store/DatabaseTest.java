package amd.server.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  @TempDir Path folder;

  private Database open() throws IOException {
    return new Database(folder.resolve("a name? #1.sqlite"));
  }

  private static List<String> after(String script) {
    return Stream.concat(Migrations.packed().stream(), Stream.of(script)).toList();
  }

  @Test
  void aMigrationKeepsTheRowsAndAnOlderReleaseThenRefusesTheFile() throws IOException {
    try (Database database = open()) {
      database.writeDurably(sql -> Memory.change(sql, "key", "kept"));
      database.write(
          sql -> Migrations.apply(sql, after("ALTER TABLE memory ADD COLUMN more TEXT")));

      assertThat(database.<Optional<String>>read(sql -> Memory.recall(sql, "key")))
          .contains("kept");
    }
    assertThatThrownBy(this::open).hasMessageContaining("upgrade AMD");
  }

  @Test
  void aMigrationThatFailsMidwayChangesNothing() throws IOException {
    try (Database database = open()) {
      assertThatThrownBy(
              () ->
                  database.write(
                      sql -> Migrations.apply(sql, after("DROP TABLE memory; no such statement"))))
          .isInstanceOf(StorageException.class);
    }
    try (Database database = open()) {
      assertThat(database.<Optional<String>>read(sql -> Memory.recall(sql, "key"))).isEmpty();
    }
  }

  @Test
  void whenAFullDatabaseHasRoomAgainItWorksAgain() throws IOException {
    Consumer<Sql> large = sql -> Memory.change(sql, "key", "x".repeat(100_000));
    try (Database database = open()) {
      database.write(sql -> sql.script("PRAGMA max_page_count = 1"));
      assertThatThrownBy(() -> database.writeDurably(large))
          .isInstanceOfSatisfying(StorageException.class, e -> assertThat(e.isFull()).isTrue());

      database.write(sql -> sql.script("PRAGMA max_page_count = 1000000"));
      database.write(large);

      assertThat(database.<Optional<String>>read(sql -> Memory.recall(sql, "key"))).isPresent();
    }
  }

  @Test
  void aFileThatIsNoDatabaseIsNamedAndLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("text"), "not a database".repeat(99));

    assertThatThrownBy(() -> new Database(file))
        .hasMessageContainingAll(file.toString(), "not a database");
    assertThat(file).hasContent("not a database".repeat(99));
  }
}
