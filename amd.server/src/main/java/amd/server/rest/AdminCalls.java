package amd.server.rest;

import amd.server.access.Audit;
import amd.server.access.Caller;
import amd.server.access.Role;
import amd.server.access.Tokens;
import amd.server.control.LivePolicy;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.http.Operation;
import amd.server.wire.Fields;
import amd.server.wire.Json;
import java.io.IOException;
import java.util.Map;

/** Tokens, the policy and the audit log. */
public record AdminCalls(Tokens tokens, LivePolicy policy, Audit audit) {
  private record Created(String name, Role role, String token) {}

  /** By their ids in the OpenAPI document. */
  public Map<String, Operation> operations() {
    return Map.of(
        "getCaller", call -> Answer.json(call.caller()),
        "listTokens", call -> Answer.json(Map.of("items", tokens.list())),
        "createToken", this::create,
        "revokeToken", this::revoke,
        "getPolicy",
            call -> new Answer.Whole(200, Map.of("Content-Type", Answer.TEXT), policy.text()),
        "putPolicy", this::replacePolicy,
        "listAudit", call -> Answer.json(audit.page(call.page())));
  }

  private Answer create(Call call) {
    Fields wanted = new Fields(Json.parse(call.body()), "the body", "name", "role");
    Caller token =
        new Caller(
            wanted.text("name"),
            Json.constant(Role.class, wanted.text("role"))
                .orElseThrow(
                    () -> wanted.wrong("needs scan, analyst or administrator as \"role\"")));
    return Answer.json(
        201, new Created(token.name(), token.role(), tokens.create(call.caller(), token)));
  }

  private Answer revoke(Call call) {
    tokens.revoke(call.caller(), call.text("name"));
    return Answer.done();
  }

  private Answer replacePolicy(Call call) throws IOException {
    policy.replace(call.caller(), call.lines());
    return Answer.done();
  }
}
