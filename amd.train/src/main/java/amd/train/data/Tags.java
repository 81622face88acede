package amd.train.data;

/**
 * What a source says of a row besides its features, as it was written. Only splits use it.
 *
 * @param date empty if there is none
 * @param family empty if there is none
 */
public record Tags(String date, String family) {
  /** Those of a row of which nothing more is known. */
  public static final Tags NONE = new Tags("", "");
}
