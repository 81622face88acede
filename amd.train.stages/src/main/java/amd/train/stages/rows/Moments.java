package amd.train.stages.rows;

import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** The weighted mean and covariance of the features. */
public record Moments(INDArray mean, INDArray covariance) {
  /** So many rows are dense at a time, which keeps memory flat however many there are. */
  public static final int BLOCK_ROWS = 4096;

  /** Measures rows. */
  public static Moments of(Rows rows) {
    double total = rows.weight();
    INDArray mean = Nd4j.zeros(DataType.DOUBLE, 1, rows.width());
    INDArray products = Nd4j.zeros(DataType.DOUBLE, rows.width(), rows.width());
    for (int from = 0; from < rows.list().size(); from += BLOCK_ROWS) {
      int to = Math.min(rows.list().size(), from + BLOCK_ROWS);
      double[] shares =
          rows.list().subList(from, to).stream().mapToDouble(row -> row.weight() / total).toArray();
      INDArray block = rows.matrix(from, to).castTo(DataType.DOUBLE);
      INDArray weighted = block.mulColumnVector(Nd4j.create(shares, shares.length, 1));
      mean.addi(weighted.sum(true, 0));
      products.addi(weighted.transpose().mmul(block));
    }
    return new Moments(mean, products.subi(mean.transpose().mmul(mean)));
  }
}
