package amd.api.sample;

import java.util.List;

/**
 * The APK files that make up an app which came in an archive or a folder, the base first. In a
 * sample without a {@link Sample#file} they are only claims.
 */
public record Splits(List<Split> files) {
  public Splits {
    files = List.copyOf(files);
  }

  /** One of them. */
  public record Split(String name, String sha256, Signers signers) {}
}
