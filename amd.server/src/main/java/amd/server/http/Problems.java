package amd.server.http;

import amd.server.store.StorageException;
import amd.server.wire.Json;
import amd.server.wire.Refusal;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpStatus;

/** Failures as the problem details of RFC 9457. */
final class Problems {
  private static final Map<Refusal.Status, Integer> RETRY_SECONDS =
      Map.of(
          Refusal.Status.TOO_MANY_REQUESTS,
          1,
          Refusal.Status.UNAVAILABLE,
          5,
          Refusal.Status.INSUFFICIENT_STORAGE,
          60);

  /** A detail may quote what the caller sent. */
  private static final int MAX_DETAIL = 2000;

  private Problems() {}

  private record Details(String type, String title, int status, String detail) {}

  static Answer.Whole of(int status, String detail) {
    Details details =
        new Details(
            "about:blank",
            HttpStatus.getMessage(status),
            status,
            detail.substring(0, Math.min(detail.length(), MAX_DETAIL)));
    return Answer.of(status, "application/problem+json", Json.of(details) + "\n");
  }

  /**
   * The answer to any failure. One that is not the caller's goes to the operator, and its cause to
   * nobody else.
   */
  static Answer.Whole of(Throwable failure, Consumer<Throwable> ours) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return of(failure.getCause(), ours);
    }
    if (failure instanceof Refusal refusal) {
      Answer.Whole answer = of(refusal.status().code(), String.valueOf(refusal.getMessage()));
      Integer seconds = RETRY_SECONDS.get(refusal.status());
      if (seconds != null) {
        return answer.with("Retry-After", seconds.toString());
      }
      return refusal.status() == Refusal.Status.UNAUTHORIZED
          ? answer.with("WWW-Authenticate", "Bearer")
          : answer;
    }
    if (failure instanceof HttpException wrong) {
      return of(wrong.getCode(), String.valueOf(wrong.getReason()));
    }
    if (failure instanceof StorageException storage && storage.isFull()) {
      return of(Refusal.Status.INSUFFICIENT_STORAGE.because("the server's disk is full"), ours);
    }
    ours.accept(failure);
    return of(HttpStatus.INTERNAL_SERVER_ERROR_500, "the server failed; its log says why");
  }
}
