package amd.server.http;

import amd.server.wire.Refusal;
import java.io.IOException;

/** Carries out one operation of the OpenAPI document. It says no by throwing a {@link Refusal}. */
public interface Operation {
  /** The caller's token, role and parameter names have been checked. */
  Answer answer(Call call) throws IOException;
}
