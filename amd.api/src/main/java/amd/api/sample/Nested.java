package amd.api.sample;

import java.util.List;

/**
 * The apps and the code inside a file that are no part of what Android installs from it, at any
 * depth. Each is scanned on its own; see {@link Inspection#open}.
 *
 * @param parts of the whole; a part has none of its own
 * @param unopened the paths of the archives in this app that AMD cannot open, such as tar and xz
 */
public record Nested(List<Part> parts, List<String> unopened) {
  /** That of a file with nothing inside. */
  public static final Nested NONE = new Nested(List.of(), List.of());

  public Nested {
    parts = List.copyOf(parts);
    unopened = List.copyOf(unopened);
  }

  /**
   * One of them. Code that has no manifest comes with that of the app that would load it.
   *
   * @param input named by its path from the outside in, as in {@code assets/a.zip!b.dex}
   * @param sealed whether it lies within an APK of the whole, whose signature so covers it
   */
  public record Part(Input input, boolean sealed) {}
}
