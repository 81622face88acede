package amd.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.server.access.Caller;
import amd.server.wire.Json;
import amd.server.wire.Page;
import amd.server.wire.Refusal;
import amd.server.wire.Sha256;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;

/**
 * One request, from a known caller. A parameter that is wrong is a refusal that says what would be
 * right.
 */
public final class Call {
  private static final int USUAL_PAGE = 50;
  private static final int LARGEST_PAGE = 1000;

  /** Room for 200,000 labels, or a policy with as many entries. */
  private static final int MAX_BODY_MEGABYTES = 32;

  private final Request request;
  private final Caller caller;
  private final Map<String, String> parameters;

  Call(Request request, Caller caller, Map<String, String> parameters) {
    this.request = request;
    this.caller = caller;
    this.parameters = parameters;
  }

  /** Who calls. */
  public Caller caller() {
    return caller;
  }

  /** A parameter of the path or the query. An empty one is as none. */
  public Optional<String> optional(String name) {
    return Optional.ofNullable(parameters.get(name)).filter(value -> !value.isBlank());
  }

  /** One that must be there. */
  public String text(String name) {
    return optional(name)
        .orElseThrow(
            () -> Refusal.Status.BAD_REQUEST.because("the call needs the parameter " + name));
  }

  /** A boolean. */
  public boolean flag(String name, boolean byDefault) {
    if (parameters.containsKey(name) && !parameters.get(name).matches("(?i)true|false")) {
      throw wrong(name, "true or false");
    }
    return optional(name).map(Boolean::parseBoolean).orElse(byDefault);
  }

  /** One of some constants. */
  public <E extends Enum<E>> Optional<E> choice(String name, Collection<E> choices) {
    return optional(name)
        .map(
            word ->
                choices.stream()
                    .filter(each -> Json.word(each).equalsIgnoreCase(word.strip()))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            wrong(
                                name,
                                "one of "
                                    + choices.stream()
                                        .map(Json::word)
                                        .collect(Collectors.joining(", ")))));
  }

  /** Any constant of a type. */
  public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
    return choice(name, EnumSet.allOf(type));
  }

  /** A whole number from 1 up to a bound. */
  public Optional<Integer> number(String name, int most) {
    return optional(name)
        .map(
            text -> {
              int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
              if (number < 1 || number > most) {
                throw wrong(name, "a whole number from 1 to " + most);
              }
              return number;
            });
  }

  /** A time as in RFC 3339, or the start of a day in UTC. */
  public Optional<Instant> time(String name) {
    try {
      // A zone's plus sign arrives as a space unless the caller has encoded it.
      return optional(name)
          .map(text -> text.strip().replace(' ', '+'))
          .map(
              text ->
                  OffsetDateTime.parse(text.matches("[-\\d]+") ? text + "T00:00Z" : text)
                      .toInstant());
    } catch (DateTimeParseException e) {
      throw wrong(name, "a time such as 2027-01-31T12:00:00Z, or a day such as 2027-01-31");
    }
  }

  /** The parameter {@code sha256}, in lower case. */
  public Optional<String> sha256() {
    return optional("sha256").map(text -> Sha256.parse(text, "sha256"));
  }

  /** The page that {@code cursor} and {@code limit} ask for. */
  public Page.Request page() {
    if (!optional("cursor").orElse("0").matches("\\d{1,18}")) {
      throw wrong("cursor", "the \"next\" of the page before");
    }
    return new Page.Request(
        optional("cursor").map(Long::parseLong).orElse(Long.MAX_VALUE),
        number("limit", LARGEST_PAGE).orElse(USUAL_PAGE));
  }

  private Refusal wrong(String name, String needed) {
    return Refusal.Status.BAD_REQUEST.because(
        "the parameter " + name + " needs " + needed + ", not \"" + parameters.get(name) + "\"");
  }

  /** A body that is no upload. */
  public byte[] body() {
    int limit = MAX_BODY_MEGABYTES << 20;
    try {
      byte[] body =
          request.getLength() > limit
              ? null
              : Content.Source.asInputStream(request).readNBytes(limit + 1);
      if (body == null || body.length > limit) {
        throw Refusal.Status.TOO_LARGE.because(
            "the body is larger than " + MAX_BODY_MEGABYTES + " MB");
      }
      return body;
    } catch (IOException e) {
      throw Refusal.Status.BAD_REQUEST.because("the body broke off");
    }
  }

  /**
   * A body whose lines matter. By default curl joins a file's lines, which would make one comment
   * of a policy.
   */
  public byte[] lines() {
    byte[] body = body();
    if (request.getHeaders().contains(HttpHeader.CONTENT_TYPE, "application/x-www-form-urlencoded")
        && new String(body, UTF_8).chars().noneMatch(c -> c == '\n' || c == '\r')) {
      throw Refusal.Status.UNSUPPORTED_MEDIA_TYPE.because(
          "the body has no line break, as when curl -d has dropped them; use --data-binary @FILE, or send it as text/plain");
    }
    return body;
  }

  /** The form in the body, which is not read yet. It refuses one that says it is past a limit. */
  public Form form(int limitMegabytes) {
    return new Form(request, limitMegabytes);
  }
}
