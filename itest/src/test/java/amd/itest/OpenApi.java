package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The OpenAPI document, as the judge of answers. */
final class OpenApi {
  private static final JsonNode DOCUMENT = read();
  private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();

  private OpenApi() {}

  private static JsonNode read() {
    try (InputStream in = OpenApi.class.getResourceAsStream("/amd/server/http/openapi.json")) {
      return Client.JSON.readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Fails unless an answer has a status, a type and a body that its operation describes. */
  static void check(String method, String path, Client.Reply reply) {
    for (Map.Entry<String, JsonNode> route : DOCUMENT.path("paths").properties()) {
      JsonNode answers = route.getValue().path(method.toLowerCase(Locale.ROOT)).path("responses");
      if (path.matches(route.getKey().replaceAll("\\{\\w+}", "[^/]+"))
          && !answers.isMissingNode()
          && reply.status() != 204) {
        JsonNode answer =
            answers.path(answers.has("" + reply.status()) ? "" + reply.status() : "default");
        JsonNode types =
            (answer.has("$ref") ? DOCUMENT.at(answer.path("$ref").asText().substring(1)) : answer)
                .path("content");
        String type = reply.header("Content-Type").split(";")[0];
        assertThat(types.fieldNames()).toIterable().as(path).contains(type);
        if (types.path(type).has("schema")) {
          assertThat(
                  SCHEMAS
                      .computeIfAbsent(types.path(type).path("schema"), OpenApi::compile)
                      .validate(reply.json()))
              .as(path)
              .isEmpty();
        }
      }
    }
  }

  private static Schema compile(JsonNode schema) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(
            ((ObjectNode) schema.deepCopy())
                .<JsonNode>set("components", DOCUMENT.path("components")));
  }
}
