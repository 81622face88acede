package amd.api.sample;

import java.util.List;

/**
 * What an app's archive gives away.
 *
 * @param tampering each sign that it was altered to mislead tools; build tools leave none
 * @param embedded the entries that are DEX files or archives, and that Android does not load itself
 */
public record Packaging(List<String> tampering, List<String> embedded) {
  public Packaging {
    tampering = List.copyOf(tampering);
    embedded = List.copyOf(embedded);
  }
}
