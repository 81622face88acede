package amd.server.http;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Sends the answer to one request.
 *
 * @param statuses is told the status that it gets
 * @param failures is told of one that is the server's own
 */
record Exchange(
    Request request,
    Response response,
    Callback done,
    IntConsumer statuses,
    Consumer<Throwable> failures) {
  /** Nothing but our own files runs in a page of ours, and no answer is taken for another type. */
  private static final HttpFields SAFETY =
      HttpFields.build()
          .add(
              "Content-Security-Policy",
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'")
          .add("X-Content-Type-Options", "nosniff")
          .add("Referrer-Policy", "no-referrer")
          .add("Cache-Control", "no-store")
          .asImmutable();

  void send(Answer answer) {
    if (answer instanceof Answer.Later later) {
      // A scan may well take longer than a connection may be idle. It has a time limit of its own.
      request.addIdleTimeoutListener(timeout -> false);
      later
          .answer()
          .whenComplete(
              (known, failure) -> send(failure == null ? known : Problems.of(failure, failures)));
    } else if (answer instanceof Answer.Download download) {
      stream(download);
    } else if (answer instanceof Answer.Whole whole) {
      start(whole.status(), whole.headers());
      response.write(
          true, ByteBuffer.wrap(whole.body()), Callback.from(this::finish, done::failed));
    }
  }

  void fail(Throwable failure) {
    send(Problems.of(failure, failures));
  }

  private void start(int status, Map<String, String> headers) {
    statuses.accept(status);
    response.setStatus(status);
    SAFETY.forEach(response.getHeaders()::put);
    headers.forEach(response.getHeaders()::put);
  }

  /**
   * Many clients read no answer until they have sent their body, and would see a reset in place of
   * a refusal. So the rest is read and dropped, unless the client still waits for leave to send it.
   */
  private void finish() {
    if (request.getHeaders().contains(HttpHeader.EXPECT)
        && Request.getContentBytesRead(request) == 0) {
      done.succeeded();
    } else {
      Content.Source.consumeAll(request, done);
    }
  }

  /** A body that fails midway is not ended, so the caller cannot take part of it for the whole. */
  private void stream(Answer.Download download) {
    request.addIdleTimeoutListener(timeout -> false);
    start(
        200,
        Map.of(
            "Content-Type",
            download.type(),
            "Content-Disposition",
            "attachment; filename=\"" + download.fileName() + "\""));
    download.headers().forEach(response.getHeaders()::put);
    try {
      OutputStream out = Content.Sink.asOutputStream(response);
      download.body().writeTo(out);
      out.close();
      done.succeeded();
    } catch (IOException callerLeft) {
      done.failed(callerLeft);
    } catch (RuntimeException e) {
      failures.accept(e);
      done.failed(e);
    }
  }
}
