package amd.api.sample;

/**
 * The hash of an app's file. In a sample without a {@link Sample#file} it is only a claim.
 *
 * @param sha256 in lower-case hexadecimal
 */
public record Checksum(String sha256) {}
