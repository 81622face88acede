package amd.extract.apk.limit;

/** A bound on an app's file, well above what real apps need. */
public enum Limit {
  /** The largest games have about 4 GB. */
  FILE("fileMegabytes", 16_384),
  /** Of all entries of one archive. */
  INFLATED("inflatedMegabytes", 32_768),
  /**
   * How many times its own size is unpacked from a file, besides a fixed amount. Code packs to a
   * third.
   */
  EXPANSION("expansion", 20),
  /** Of all archives in a file. Large games have 25,000. */
  ENTRIES("entries", 500_000),
  /**
   * How deep archives lie in each other. A game's data, within an app in a split set in a ZIP file,
   * is at 3.
   */
  NESTING("nesting", 6),
  /**
   * Splits, and apps and code inside. A split set for every device and language has some hundreds.
   */
  PARTS("parts", 1_000),
  /** Android's own, the largest that we know, has 0.4 MB. */
  MANIFEST("manifestMegabytes", 16),
  RESOURCES("resourcesMegabytes", 256),
  /** The largest DEX files in real apps have about 20 MB. */
  DEX("dexMegabytes", 256),
  /**
   * The oldest scan may have as much again, and the rest of the heap is for what is not counted.
   */
  MEMORY("memoryMegabytes", (int) Math.min((Runtime.getRuntime().maxMemory() >> 20) / 3, 1 << 20)),
  TEMPORARY("temporaryMegabytes", 16_384);

  private final String key;
  private final int byDefault;

  Limit(String key, int byDefault) {
    this.key = key;
    this.byDefault = byDefault;
  }

  String key() {
    return key;
  }

  int byDefault() {
    return byDefault;
  }

  boolean isSize() {
    return key.endsWith("Megabytes");
  }
}
