package amd.server.upload;

import amd.server.history.ScanId;
import amd.server.wire.Refusal;
import amd.server.wire.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files of one scan. Each is hashed on its way in, so no scan reads it for that again. */
public final class ScanForm extends FileSink {
  private static final int MAX_RECORDINGS = 64;
  private static final int COPY_BYTES = 1 << 16;

  private final Uploads uploads;
  private final ScanId id;
  private final Job.Order order;
  private final MessageDigest digest = Sha256.start();
  private final SortedMap<Integer, Job.Part> parts = new TreeMap<>();
  private int recordings;
  private int part;
  private String name = "";

  public ScanForm(Uploads uploads, Job.Order order, Disk.Claim room) {
    super(room);
    this.uploads = uploads;
    this.order = order;
    id = uploads.newId();
  }

  @Override
  protected Path place(String field, String fileName) throws IOException {
    if (field.equals("file") && parts.containsKey(0)) {
      throw Refusal.Status.BAD_REQUEST.because(
          "a scan has one part named file; make a call for each app");
    }
    if (!field.equals("file") && !field.equals("trace")) {
      throw Refusal.Status.BAD_REQUEST.because(
          "a scan has no part named \""
              + field
              + "\"; its parts are file and trace, and its parameters go in the query");
    }
    part = field.equals("file") ? 0 : ++recordings;
    if (recordings > MAX_RECORDINGS) {
      throw Refusal.Status.TOO_LARGE.because(
          "a scan has at most " + MAX_RECORDINGS + " recordings");
    }
    name = fileName.isEmpty() ? field : fileName;
    uploads.ensureFolder();
    return uploads.path(id, order.input(), part);
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    digest.update(bytes.duplicate());
    super.write(bytes);
  }

  @Override
  public void end() throws IOException {
    super.end();
    parts.put(part, new Job.Part(name, HexFormat.of().formatHex(digest.digest())));
  }

  /** Takes the files of an earlier job, as if they were uploaded again. */
  public void copy(Job earlier) throws IOException {
    List<Path> files = uploads.paths(earlier);
    ByteBuffer buffer = ByteBuffer.allocate(COPY_BYTES);
    for (int i = 0; i < files.size(); i++) {
      try (FileChannel in = FileChannel.open(files.get(i))) {
        begin(i == 0 ? "file" : "trace", earlier.parts().get(i).name());
        while (in.read(buffer.clear()) >= 0) {
          write(buffer.flip());
        }
        end();
      }
    }
  }

  /** The job for all that has come. It refuses a form without a file. */
  public Job job(String submitter) {
    if (!parts.containsKey(0)) {
      throw Refusal.Status.BAD_REQUEST.because(
          "a scan needs a part named file, as with curl -F file=@app.apk");
    }
    return new Job(id, submitter, order, List.copyOf(parts.values()), 0);
  }
}
