package amd.server.upload;

import amd.server.wire.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The files of a deployment, in a folder that has the candidate's name. */
public final class CandidateForm extends FileSink {
  /** These become names on the disk, so they are plain. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._+-]{0,127}");

  private final Path scratch;
  private final Path folder;

  /** Takes a folder of its own, which is not there yet, and the candidate's name. */
  public CandidateForm(Path scratch, String name, Disk.Claim room) {
    super(room);
    this.scratch = scratch;
    folder = scratch.resolve(name);
  }

  /** Refuses a name that could not be a file's on every platform. */
  public static String plainName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw Refusal.Status.BAD_REQUEST.because(
          "the name \""
              + name
              + "\" needs up to 128 letters, digits and signs out of . _ + -, and starts with a letter or a digit");
    }
    return name;
  }

  @Override
  protected Path place(String field, String fileName) throws IOException {
    if (!field.equals("file")) {
      throw Refusal.Status.BAD_REQUEST.because(
          "a deployment has no part named \""
              + field
              + "\"; each is named file, and its parameters go in the query");
    }
    Path file = Files.createDirectories(folder).resolve(plainName(fileName));
    if (files().contains(file)) {
      throw Refusal.Status.BAD_REQUEST.because("two files are named " + fileName);
    }
    return file;
  }

  /** The candidate. It refuses a form that has nothing to deploy. */
  public Path candidate() {
    if (files().stream().noneMatch(file -> file.toString().matches("(?s).*\\.((?i:jar)|model)"))) {
      throw Refusal.Status.BAD_REQUEST.because(
          "a deployment needs a part named file that is a bundle (.jar) or a model (.model)");
    }
    return folder;
  }

  @Override
  public void close() throws IOException {
    super.close();
    Files.deleteIfExists(folder);
    Files.deleteIfExists(scratch);
  }
}
