package amd.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The work that no scanner can skip: to hash an app and inflate its manifest and code, with the
 * JDK's zlib, or to read any other file's lines. As a program, it does that to all under a path.
 */
public final class Floor {
  private static final Pattern READ = Pattern.compile("classes\\d*\\.dex|AndroidManifest\\.xml");
  private static final byte[] BUFFER = new byte[1 << 18];

  private Floor() {}

  public static void main(String[] args) throws IOException, NoSuchAlgorithmException {
    for (String path : args) {
      try (Stream<Path> files = Files.walk(Path.of(path), FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          System.out.println(file.toString().endsWith(".apk") ? inflate(file) : lines(file));
        }
      }
    }
  }

  static String inflate(Path app) throws IOException, NoSuchAlgorithmException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    drain(new DigestInputStream(Files.newInputStream(app), digest));
    try (ZipFile zip = new ZipFile(app.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (READ.matcher(entry.getName()).matches()) {
          drain(zip.getInputStream(entry));
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  static String lines(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
      return lines.count() + " lines";
    }
  }

  private static void drain(InputStream in) throws IOException {
    try (in) {
      while (in.read(BUFFER) >= 0) {
        // The bytes are the work.
      }
    }
  }
}
