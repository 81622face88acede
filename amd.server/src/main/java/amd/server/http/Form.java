package amd.server.http;

import amd.server.upload.FileSink;
import amd.server.wire.Refusal;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * A body of {@code multipart/form-data}. It streams to the disk, and holds no thread while its
 * caller is silent.
 */
public final class Form {
  private static final int MAX_HEADER_BYTES = 4096;

  private final Request request;
  private final int limitMegabytes;
  private final String boundary;

  /** What is done when a form's files have all come. */
  public interface Sequel {
    /** It may keep the files. */
    Answer answer() throws IOException;
  }

  Form(Request request, int limitMegabytes) {
    this.request = request;
    this.limitMegabytes = limitMegabytes;
    String type = Objects.toString(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
    boundary = Objects.toString(MultiPart.extractBoundary(type), "");
    if (!type.toLowerCase(Locale.ROOT).startsWith("multipart/form-data") || boundary.isEmpty()) {
      throw Refusal.Status.UNSUPPORTED_MEDIA_TYPE.because(
          "the body must be multipart/form-data with a boundary, as curl -F file=@PATH sends it");
    }
    requireWithinLimit(length());
  }

  /** The length that it states, or -1. */
  public long length() {
    return request.getLength();
  }

  private void requireWithinLimit(long bytes) {
    if (bytes > (long) limitMegabytes << 20) {
      throw Refusal.Status.TOO_LARGE.because(
          "the upload is larger than server.maxUploadMegabytes, which is " + limitMegabytes);
    }
  }

  /**
   * Reads it into a sink, and goes on from there. The sink is closed whatever happens, and then the
   * last step runs.
   */
  public Answer read(FileSink sink, Sequel sequel, Runnable lastStep) {
    Reader reader = new Reader(sink, sequel, lastStep);
    reader.run();
    return new Answer.Later(reader.answer);
  }

  /**
   * Jetty's parser swallows what its listener throws, so a failure is kept until the parser has
   * returned.
   */
  private final class Reader extends MultiPart.AbstractPartsListener implements Runnable {
    private final CompletableFuture<Answer> answer = new CompletableFuture<>();
    private final MultiPart.Parser parser = new MultiPart.Parser(boundary, this);
    private final FileSink sink;
    private final Sequel sequel;
    private final Runnable lastStep;
    private @Nullable Exception failure;
    private long bytes;
    private boolean complete;

    Reader(FileSink sink, Sequel sequel, Runnable lastStep) {
      this.sink = sink;
      this.sequel = sequel;
      this.lastStep = lastStep;
      parser.setPartHeadersMaxLength(MAX_HEADER_BYTES);
    }

    @Override
    public void run() {
      while (!complete && failure == null) {
        Content.Chunk chunk = request.read();
        if (chunk == null) {
          request.demand(this);
          return;
        }
        attempt(() -> parse(chunk));
        chunk.release();
      }
      try {
        answer.complete(conclude());
      } catch (Exception e) {
        answer.completeExceptionally(e);
      }
    }

    private Answer conclude() throws Exception {
      try (sink) {
        if (failure != null) {
          throw failure;
        }
        return sequel.answer();
      } finally {
        lastStep.run();
      }
    }

    private void parse(Content.Chunk chunk) {
      if (Content.Chunk.isFailure(chunk)) {
        throw Refusal.Status.BAD_REQUEST.because("the upload broke off");
      }
      bytes += chunk.remaining();
      requireWithinLimit(bytes);
      parser.parse(chunk);
    }

    private void attempt(Step step) {
      try {
        if (failure == null) {
          step.run();
        }
      } catch (IOException | RuntimeException e) {
        failure = e;
      }
    }

    @Override
    public void onPartHeaders() {
      attempt(
          () -> sink.begin(Objects.toString(getName(), ""), Objects.toString(getFileName(), "")));
    }

    @Override
    public void onPartContent(Content.Chunk chunk) {
      attempt(() -> sink.write(chunk.getByteBuffer()));
    }

    @Override
    public void onPart(String name, String fileName, HttpFields headers) {
      attempt(sink::end);
    }

    @Override
    public void onComplete() {
      complete = true;
    }

    @Override
    public void onFailure(Throwable cause) {
      attempt(
          () -> {
            throw Refusal.Status.BAD_REQUEST.because(
                "the body is not a whole multipart form: " + cause.getMessage());
          });
    }
  }

  private interface Step {
    void run() throws IOException;
  }
}
