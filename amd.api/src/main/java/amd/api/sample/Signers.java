package amd.api.sample;

import java.util.List;

/**
 * Who signed an app. In a sample without a {@link Sample#file} it is only a claim.
 *
 * @param verified whether the signature holds on Android 9 and later
 * @param certificates the SHA-256 of each signing certificate, sorted; none unless verified
 */
public record Signers(boolean verified, List<String> certificates) {
  public Signers {
    certificates = List.copyOf(certificates);
  }
}
