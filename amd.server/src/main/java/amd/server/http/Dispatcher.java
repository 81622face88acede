package amd.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.server.access.Caller;
import amd.server.access.Role;
import amd.server.access.Tokens;
import amd.server.wire.Json;
import amd.server.wire.Refusal;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;

/**
 * Finds each request's route, and lets it through to that operation only with a token of a role
 * that suffices.
 */
public final class Dispatcher extends Handler.Abstract {
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(.+)");
  private static final Caller ANYONE = new Caller("", Role.SCAN);

  private final Routes routes;
  private final Map<String, Operation> operations;
  private final Tokens tokens;
  private final ObjIntConsumer<String> meter;
  private final Consumer<String> troubles;
  private final Dashboard dashboard = new Dashboard();

  /** Takes the operations by their ids, and what counts each answer by its operation and status. */
  public Dispatcher(
      Routes routes,
      Map<String, Operation> operations,
      Tokens tokens,
      ObjIntConsumer<String> meter,
      Consumer<String> troubles) {
    if (!routes.ids().equals(operations.keySet())) {
      throw new IllegalStateException(
          "the OpenAPI document has " + routes.ids() + ", and the code " + operations.keySet());
    }
    this.routes = routes;
    this.operations = operations;
    this.tokens = tokens;
    this.meter = meter;
    this.troubles = troubles;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    String path = Objects.toString(request.getHttpURI().getDecodedPath(), "");
    // Jetty leaves out the body of the answer to a HEAD.
    String method = request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
    Map<String, Routes.Match> offered = routes.at(path);
    Routes.Match match = offered.get(method);
    String name = match == null ? "other" : match.route().id();
    Exchange exchange =
        new Exchange(
            request,
            response,
            callback,
            status -> meter.accept(name, status),
            failure -> troubles.accept(name + " failed: " + failure));
    try {
      exchange.send(
          match == null
              ? unrouted(request, method, path, offered.keySet())
              : perform(request, match));
    } catch (IOException | RuntimeException e) {
      exchange.fail(e);
    }
    return true;
  }

  private Answer perform(Request request, Routes.Match match) throws IOException {
    Routes.Route route = match.route();
    Caller caller = route.role().isEmpty() ? ANYONE : authenticate(request);
    Role needed = route.role().orElse(Role.SCAN);
    if (!caller.role().includes(needed)) {
      throw Refusal.Status.FORBIDDEN.because(
          "this call needs the role "
              + Json.word(needed)
              + ", and the token "
              + caller.name()
              + " has the role "
              + Json.word(caller.role()));
    }
    Map<String, String> parameters = new HashMap<>(match.variables());
    for (Fields.Field parameter : Request.extractQueryParameters(request, UTF_8)) {
      if (!route.query().contains(parameter.getName())) {
        throw Refusal.Status.BAD_REQUEST.because(
            "this call has no parameter \""
                + parameter.getName()
                + "\"; it has "
                + (route.query().isEmpty() ? "none" : String.join(", ", route.query())));
      }
      if (parameter.hasMultipleValues()) {
        throw Refusal.Status.BAD_REQUEST.because(
            "the parameter " + parameter.getName() + " is given twice");
      }
      parameters.put(parameter.getName(), Objects.toString(parameter.getValue(), ""));
    }
    return requireNonNull(operations.get(route.id())).answer(new Call(request, caller, parameters));
  }

  private Caller authenticate(Request request) {
    Matcher bearer =
        BEARER.matcher(Objects.toString(request.getHeaders().get(HttpHeader.AUTHORIZATION), ""));
    if (!bearer.matches()) {
      throw Refusal.Status.UNAUTHORIZED.because(
          "the call needs the header Authorization: Bearer TOKEN");
    }
    return tokens
        .holder(bearer.group(1))
        .orElseThrow(
            () -> Refusal.Status.UNAUTHORIZED.because("the token is not known, or was revoked"));
  }

  private Answer unrouted(Request request, String method, String path, Set<String> methods) {
    Optional<Answer> file =
        method.equals("GET")
            ? dashboard.file(path, request.getHeaders().get(HttpHeader.IF_NONE_MATCH))
            : Optional.empty();
    if (file.isPresent()) {
      return file.get();
    }
    authenticate(request);
    if (methods.isEmpty()) {
      throw Refusal.Status.NOT_FOUND.because(
          "there is no call at " + path + "; /openapi.json lists them all");
    }
    String allowed = String.join(", ", methods);
    return Problems.of(
            Refusal.Status.METHOD_NOT_ALLOWED.code(),
            path + " takes " + allowed + ", and not " + method)
        .with("Allow", allowed);
  }
}
