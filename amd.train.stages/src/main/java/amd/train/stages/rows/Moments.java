package amd.train.stages.rows;

/** The weighted mean and covariance of the features. */
public record Moments(double[] mean, double[][] covariance) {
  /** Measures rows. Only pairs of values that are not zero cost time. */
  public static Moments of(Rows rows) {
    double total = rows.weight();
    double[] mean = new double[rows.width()];
    double[][] products = new double[rows.width()][rows.width()];
    for (Row row : rows.list()) {
      int[] positions = row.positions();
      float[] values = row.values();
      for (int i = 0; i < positions.length; i++) {
        double weighted = values[i] * row.weight() / total;
        double[] own = products[positions[i]];
        mean[positions[i]] += weighted;
        for (int j = 0; j <= i; j++) {
          own[positions[j]] += weighted * values[j];
        }
      }
    }
    for (int i = 0; i < mean.length; i++) {
      for (int j = 0; j <= i; j++) {
        products[i][j] -= mean[i] * mean[j];
        products[j][i] = products[i][j];
      }
    }
    return new Moments(mean, products);
  }
}
