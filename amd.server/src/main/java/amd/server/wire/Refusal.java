package amd.server.wire;

/** Why a call is not carried out, in words for its caller. It is answered as RFC 9457 has it. */
public final class Refusal extends RuntimeException {
  /** The statuses of RFC 9110 and RFC 4918 that we give. */
  public enum Status {
    BAD_REQUEST(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    CONFLICT(409),
    GONE(410),
    TOO_LARGE(413),
    UNSUPPORTED_MEDIA_TYPE(415),
    UNPROCESSABLE(422),
    TOO_MANY_REQUESTS(429),
    UNAVAILABLE(503),
    INSUFFICIENT_STORAGE(507);

    private final int code;

    Status(int code) {
      this.code = code;
    }

    /** The number in HTTP. */
    public int code() {
      return code;
    }

    /** A refusal with this status, to be thrown. */
    public Refusal because(String cause) {
      return new Refusal(this, cause);
    }
  }

  private final Status status;

  /** It has no stack trace, since an overloaded server throws thousands a second. */
  private Refusal(Status status, String cause) {
    super(cause, null, false, false);
    this.status = status;
  }

  /** The status of the answer. */
  public Status status() {
    return status;
  }
}
