package amd.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.server.access.Role;
import amd.server.wire.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The routes in the OpenAPI document. The server routes by that, so no call can lack a description,
 * a role or a list of its parameters.
 */
public final class Routes {
  private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");

  private final String document;
  private final List<Route> routes = new ArrayList<>();

  /**
   * One operation.
   *
   * @param role the least that may call it; empty if it needs no token
   * @param query the names of the parameters in its query
   */
  record Route(
      String method,
      Pattern path,
      List<String> variables,
      String id,
      Optional<Role> role,
      List<String> query) {}

  /** A route, and the values in a path that it has. */
  record Match(Route route, Map<String, String> variables) {}

  /** Reads the document in this bundle. */
  public Routes() throws IOException {
    try (InputStream in = requireNonNull(Routes.class.getResourceAsStream("openapi.json"))) {
      document = new String(in.readAllBytes(), UTF_8);
    }
    JsonNode api = Json.parse(document.getBytes(UTF_8));
    api.required("paths")
        .forEachEntry(
            (path, methods) ->
                methods.forEachEntry(
                    (method, operation) -> routes.add(route(api, path, method, operation))));
  }

  private static Route route(JsonNode api, String path, String method, JsonNode operation) {
    String role = operation.required("x-role").asText();
    return new Route(
        method.toUpperCase(Locale.ROOT),
        Pattern.compile(VARIABLE.matcher(path.replace(".", "\\.")).replaceAll("([^/]+)")),
        VARIABLE.matcher(path).results().map(variable -> variable.group(1)).toList(),
        operation.required("operationId").asText(),
        role.equals("none")
            ? Optional.empty()
            : Optional.of(Json.constant(Role.class, role).orElseThrow()),
        operation
            .path("parameters")
            .valueStream()
            .map(
                given ->
                    given.has("$ref")
                        ? api.requiredAt(given.path("$ref").asText().substring(1))
                        : given)
            .filter(parameter -> parameter.path("in").asText().equals("query"))
            .map(parameter -> parameter.path("name").asText())
            .toList());
  }

  /** The document's text. */
  public String document() {
    return document;
  }

  Set<String> ids() {
    return routes.stream().map(Route::id).collect(Collectors.toSet());
  }

  /** The routes of a path, by method. */
  Map<String, Match> at(String path) {
    Map<String, Match> matches = new TreeMap<>();
    for (Route route : routes) {
      Matcher found = route.path().matcher(path);
      if (found.matches()) {
        Map<String, String> variables = new HashMap<>();
        for (int i = 0; i < route.variables().size(); i++) {
          variables.put(route.variables().get(i), found.group(i + 1));
        }
        matches.put(route.method(), new Match(route, variables));
      }
    }
    return matches;
  }
}
