package amd.api.sample;

import java.util.Map;
import java.util.Optional;

/**
 * The shape of an app's code, over all its DEX files.
 *
 * @param measures those that were observed
 * @param opcodeTrigrams how often three families of opcode follow each other within a method, keyed
 *     as in {@code "const invoke move"}
 */
public record Code(Map<Measure, Double> measures, Optional<Map<String, Long>> opcodeTrigrams) {

  /** A number that describes DEX files. */
  public enum Measure {
    DEX_FILES("dexFiles"),
    DEX_BYTES("dexBytes"),
    CLASSES("classes"),
    METHOD_IDS("methodIds"),
    /** Methods that have code. */
    METHODS("methods"),
    INSTRUCTIONS("instructions"),
    STRINGS("strings"),
    /** The entropy of the bytes of all strings, in bits per byte. */
    STRING_ENTROPY("stringEntropy");

    private final String key;

    Measure(String key) {
      this.key = key;
    }

    /** Its name in facts and in features. */
    public String key() {
      return key;
    }
  }

  public Code {
    measures = Map.copyOf(measures);
    opcodeTrigrams = opcodeTrigrams.map(Map::copyOf);
  }
}
