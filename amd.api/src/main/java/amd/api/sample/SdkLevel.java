package amd.api.sample;

import java.util.Optional;

/**
 * An Android API level.
 *
 * @param codename what a preview release has in place of a number
 */
public record SdkLevel(int level, Optional<String> codename) {
  /** Android's {@code Build.VERSION_CODES.CUR_DEVELOPMENT}, the level of every preview. */
  private static final int PREVIEW = 10_000;

  /** Reads a number or a codename. */
  public static SdkLevel parse(String text) {
    try {
      return new SdkLevel(Integer.parseInt(text), Optional.empty());
    } catch (NumberFormatException notANumber) {
      return new SdkLevel(PREVIEW, Optional.of(text));
    }
  }
}
