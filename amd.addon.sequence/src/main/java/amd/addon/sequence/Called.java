package amd.addon.sequence;

import amd.api.sample.Divisible;
import java.util.BitSet;
import java.util.List;

/** The functions that a sandbox saw called, each once and in lower case. */
public record Called(List<String> names) implements Divisible<Called> {
  @Override
  public List<String> parts() {
    return Origin.asParts(names);
  }

  @Override
  public Called keeping(BitSet kept) {
    return new Called(kept.stream().mapToObj(names::get).toList());
  }
}
