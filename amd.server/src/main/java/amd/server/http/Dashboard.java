package amd.server.http;

import static java.util.Objects.requireNonNull;

import amd.server.wire.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The dashboard's files, from this bundle. They hold no data, so they need no token. */
final class Dashboard {
  private static final Pattern FILE =
      Pattern.compile("/ui/((?:[a-z]+/)?[a-z-]+\\.(?:(?:min\\.)?js|css|svg))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "svg", "image/svg+xml");

  /** The file at a path, or the answer that the browser's copy with a tag is still good. */
  Optional<Answer> file(String path, @Nullable String knownTag) {
    Matcher file = FILE.matcher(path);
    if (!path.equals("/") && !file.matches()) {
      return Optional.empty();
    }
    String name = path.equals("/") ? "index.html" : file.group(1);
    try (InputStream in = Dashboard.class.getResourceAsStream("/dashboard/" + name)) {
      if (in == null) {
        return Optional.empty();
      }
      byte[] content = in.readAllBytes();
      String tag = '"' + Sha256.of(content) + '"';
      Map<String, String> headers =
          Map.of(
              "Content-Type",
              requireNonNull(TYPES.get(name.substring(name.lastIndexOf('.') + 1))),
              "Cache-Control",
              "no-cache",
              "ETag",
              tag);
      return Optional.of(
          tag.equals(knownTag)
              ? new Answer.Whole(304, headers, new byte[0])
              : new Answer.Whole(200, headers, content));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
