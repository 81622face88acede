package amd.api.sample;

/**
 * Marks a file that is no Android app, and that a plugin reads. With it, a scan does not have the
 * problem {@value Problem#NOT_AN_APP}. A file that has a {@link Manifest} never has it.
 *
 * @param format in a few words, as in {@code Windows program}
 */
public record Foreign(String format) {}
