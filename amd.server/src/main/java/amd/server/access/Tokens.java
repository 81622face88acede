package amd.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.internal.Server;
import amd.report.PrivateFiles;
import amd.server.store.Database;
import amd.server.wire.Json;
import amd.server.wire.Refusal;
import amd.server.wire.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The bearer tokens. Only their SHA-256 is stored, which is enough for 256 random bits. One from
 * the environment may be weaker, so it is never stored at all. It is thread-safe.
 */
public final class Tokens {
  /** The name of the token that a start sets up. */
  private static final String ADMIN = "admin";

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._@-]{0,63}");
  private static final int SECRET_BYTES = 32;

  private final Database database;
  private final SecureRandom random = new SecureRandom();
  private final Map<String, Caller> byHash = new ConcurrentHashMap<>();
  private boolean adminIsGiven;

  /** A token that is in force, without its secret. */
  public record Listed(String name, Role role, Instant created) {}

  public Tokens(Database database) {
    this.database = database;
    database
        .read(
            sql ->
                sql.list(
                    "SELECT * FROM token WHERE hash IS NOT NULL",
                    row ->
                        Map.entry(
                            row.text("hash"),
                            new Caller(row.text("name"), row.constant(Role.class, "role")))))
        .forEach(token -> byHash.put(token.getKey(), token.getValue()));
  }

  /**
   * Makes a secret the administrator's token for this run, in place of any that a start has made.
   */
  public synchronized void adoptAdmin(String secret, Path fileOfMadeOne) throws IOException {
    database.writeDurably(
        sql -> {
          sql.update("DELETE FROM token WHERE name = ?", ADMIN);
          Audit.add(
              sql,
              Audit.SERVER,
              Audit.Topic.TOKEN,
              ADMIN,
              "taken from " + Server.ADMIN_TOKEN + " for this run");
        });
    Files.deleteIfExists(fileOfMadeOne);
    byHash.values().removeIf(caller -> caller.name().equals(ADMIN));
    byHash.put(hash(secret), new Caller(ADMIN, Role.ADMINISTRATOR));
    adminIsGiven = true;
  }

  /**
   * Makes an administrator's token and writes it to a file, unless there is one. It returns whether
   * it did.
   */
  public synchronized boolean ensureAdmin(Path file) throws IOException {
    if (byHash.values().stream().anyMatch(caller -> caller.role() == Role.ADMINISTRATOR)) {
      return false;
    }
    String secret = newSecret();
    PrivateFiles.write(file, (secret + "\n").getBytes(UTF_8));
    store(Audit.SERVER, new Caller(ADMIN, Role.ADMINISTRATOR), secret);
    return true;
  }

  /**
   * Who has a secret. Only its hash is compared, so the time that takes says nothing of any token.
   */
  public Optional<Caller> holder(String secret) {
    return Optional.ofNullable(byHash.get(hash(secret)));
  }

  /** Makes a token, and returns its secret. */
  public synchronized String create(Caller actor, Caller token) {
    if (!NAME.matcher(token.name()).matches()) {
      throw Refusal.Status.BAD_REQUEST.because(
          "a token's name has up to 64 letters, digits and signs out of . _ @ -, and starts with a letter or a digit");
    }
    if (token.name().equals(ADMIN)
        || database.read(
                sql -> sql.number("SELECT count(*) AS n FROM token WHERE name = ?", token.name()))
            > 0) {
      throw Refusal.Status.CONFLICT.because(
          "a token has, or once had, the name " + token.name() + "; choose another");
    }
    String secret = newSecret();
    store(actor.name(), token, secret);
    return secret;
  }

  private void store(String actor, Caller token, String secret) {
    database.writeDurably(
        sql -> {
          sql.update(
              "INSERT OR REPLACE INTO token VALUES (?, ?, ?, ?)",
              token.name(),
              token.role(),
              Instant.now(),
              hash(secret));
          Audit.add(
              sql,
              actor,
              Audit.Topic.TOKEN,
              token.name(),
              "created, with the role " + Json.word(token.role()));
        });
    byHash.put(hash(secret), token);
  }

  /** Ends a token at once. */
  public synchronized void revoke(Caller actor, String name) {
    if (name.equals(actor.name())) {
      throw Refusal.Status.CONFLICT.because(
          "a token cannot revoke itself; use another administrator's");
    }
    if (name.equals(ADMIN) && adminIsGiven) {
      throw Refusal.Status.CONFLICT.because(
          "that token comes from " + Server.ADMIN_TOKEN + "; restart without it");
    }
    database.writeDurably(
        sql -> {
          if (sql.update("UPDATE token SET hash = NULL WHERE name = ? AND hash IS NOT NULL", name)
              == 0) {
            throw Refusal.Status.NOT_FOUND.because("no token is named " + name);
          }
          Audit.add(sql, actor.name(), Audit.Topic.TOKEN, name, "revoked");
        });
    byHash.values().removeIf(caller -> caller.name().equals(name));
  }

  /** The stored tokens, by name. */
  public List<Listed> list() {
    return database.read(
        sql ->
            sql.list(
                "SELECT * FROM token WHERE hash IS NOT NULL ORDER BY name",
                row ->
                    new Listed(
                        row.text("name"), row.constant(Role.class, "role"), row.time("created"))));
  }

  private String newSecret() {
    byte[] secret = new byte[SECRET_BYTES];
    random.nextBytes(secret);
    return "amd_" + Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
  }

  private static String hash(String secret) {
    return Sha256.of(secret.getBytes(UTF_8));
  }
}
