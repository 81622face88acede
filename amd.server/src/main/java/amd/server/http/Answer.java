package amd.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.server.wire.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** What an operation answers. */
public sealed interface Answer {
  /** The type of most answers. */
  String JSON = "application/json";

  /** The type of text for people. */
  String TEXT = "text/plain; charset=utf-8";

  /** One whose body is at hand. */
  record Whole(int status, Map<String, String> headers, byte[] body) implements Answer {
    /** The same, with one more header. */
    public Whole with(String header, String value) {
      Map<String, String> more = new HashMap<>(headers);
      more.put(header, value);
      return new Whole(status, more, body);
    }
  }

  /** One that is saved under a name, and whose body is written as it is made. */
  record Download(String type, String fileName, Map<String, String> headers, Body body)
      implements Answer {}

  /** One that is not known yet. It holds no thread meanwhile. */
  record Later(CompletionStage<? extends Answer> answer) implements Answer {}

  /** Writes a body of any length. */
  interface Body {
    /** The caller closes the stream. */
    void writeTo(OutputStream out) throws IOException;
  }

  /** Text of some type. */
  static Whole of(int status, String type, String body) {
    return new Whole(status, Map.of("Content-Type", type), body.getBytes(UTF_8));
  }

  /** A record, a map or a list. */
  static Whole json(int status, Object value) {
    return of(status, JSON, Json.of(value) + "\n");
  }

  /** The same, with the status 200. */
  static Whole json(Object value) {
    return json(200, value);
  }

  /** It is done, and there is nothing to say. */
  static Whole done() {
    return new Whole(204, Map.of(), new byte[0]);
  }
}
