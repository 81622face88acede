package amd.extract.apk.dex;

import amd.api.sample.Code;
import amd.api.sample.Code.Measure;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.dexbacked.DexBackedDexFile;
import com.android.tools.smali.dexlib2.dexbacked.DexReader;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds up the measures of one DEX file after another. */
final class CodeTally implements Bytecode.Visitor {
  private static final OpcodeFamily[] FAMILIES = OpcodeFamily.values();
  private static final int BASE = FAMILIES.length;

  private final Map<Measure, Double> measures = new EnumMap<>(Measure.class);
  private final long[] stringBytes = new long[256];

  /** Indexed by three families, as the digits of a number. */
  private final long[] trigrams = new long[BASE * BASE * BASE];

  private long methods;
  private long instructions;
  private int seenInMethod;
  private int secondLast;
  private int last;

  CodeTally() {
    Stream.of(Measure.values()).forEach(measure -> measures.put(measure, 0.0));
  }

  void add(DexBackedDexFile dex) {
    add(Measure.DEX_FILES, 1);
    add(Measure.DEX_BYTES, dex.getFileSize());
    add(Measure.CLASSES, dex.getClassSection().size());
    add(Measure.METHOD_IDS, dex.getMethodSection().size());
    add(Measure.STRINGS, dex.getStringSection().size());
    countStringBytes(dex);
    Bytecode.walk(dex, this);
  }

  private void add(Measure measure, int amount) {
    measures.merge(measure, (double) amount, Double::sum);
  }

  /** A string is its length, and then modified UTF-8 up to a zero byte. */
  private void countStringBytes(DexBackedDexFile dex) {
    byte[] bytes = dex.getDataBuffer().getBuf();
    long left = bytes.length;
    for (int i = 0; i < dex.getStringSection().size(); i++) {
      DexReader<?> string =
          dex.getDataBuffer()
              .readerAt(dex.getBuffer().readSmallUint(dex.getStringSection().getOffset(i)));
      string.skipUleb128();
      for (int at = string.getOffset(); bytes[at] != 0; at++) {
        stringBytes[bytes[at] & 0xff]++;
        left--;
      }
      if (left < 0) {
        throw new IllegalArgumentException("its strings overlap");
      }
    }
  }

  @Override
  public void method(int id) {
    methods++;
    seenInMethod = 0;
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The ordinal only indexes a table, and is never stored.
  public void instruction(Opcode opcode, int offset) {
    int family = OpcodeFamily.of(opcode).ordinal();
    instructions++;
    seenInMethod++;
    if (seenInMethod >= 3) {
      trigrams[(secondLast * BASE + last) * BASE + family]++;
    }
    secondLast = last;
    last = family;
  }

  Code toCode() {
    measures.put(Measure.METHODS, (double) methods);
    measures.put(Measure.INSTRUCTIONS, (double) instructions);
    measures.put(Measure.STRING_ENTROPY, stringEntropy());
    Map<String, Long> counts = new HashMap<>();
    for (int i = 0; i < trigrams.length; i++) {
      if (trigrams[i] > 0) {
        String name =
            FAMILIES[i / BASE / BASE] + " " + FAMILIES[i / BASE % BASE] + " " + FAMILIES[i % BASE];
        counts.put(name.toLowerCase(Locale.ROOT), trigrams[i]);
      }
    }
    return new Code(measures, Optional.of(counts));
  }

  /** Shannon's {@code sum of p log2(1 / p)}, to four decimals. */
  private double stringEntropy() {
    double total = (double) Arrays.stream(stringBytes).sum();
    double nats =
        Arrays.stream(stringBytes)
            .filter(count -> count > 0)
            .mapToDouble(count -> count / total * Math.log(total / count))
            .sum();
    return Math.round(1e4 * nats / Math.log(2)) / 1e4;
  }
}
