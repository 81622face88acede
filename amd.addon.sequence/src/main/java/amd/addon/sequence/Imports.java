package amd.addon.sequence;

import amd.api.sample.Divisible;
import java.util.BitSet;
import java.util.List;

/** The functions that a Windows program imports, each once and in lower case. */
public record Imports(List<String> names) implements Divisible<Imports> {
  @Override
  public List<String> parts() {
    return Origin.asParts(names);
  }

  @Override
  public Imports keeping(BitSet kept) {
    return new Imports(kept.stream().mapToObj(names::get).toList());
  }
}
