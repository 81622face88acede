package amd.train.stages.dbn;

import amd.train.stages.rows.Moments;
import amd.train.stages.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Principal components, all scaled by one factor to a mean variance of 1, which is what Gaussian
 * visible units assume.
 *
 * @param mean a row
 * @param axes a column for each component
 */
record Pca(INDArray mean, INDArray axes) {

  /** So many rows are dense at a time, which keeps memory flat however many there are. */
  private static final int BLOCK_ROWS = 4096;

  /** The projection that changes nothing. */
  static Pca identity(int width) {
    return new Pca(Nd4j.zeros(DataType.FLOAT, 1, width), Nd4j.eye(width).castTo(DataType.FLOAT));
  }

  /** The fewest components that hold the given share of the variance. */
  static Pca fit(Rows rows, double varianceShare) {
    Moments moments = Moments.of(rows);
    int width = rows.width();
    // LAPACK's syev leaves the eigenvectors in place of the matrix, by ascending eigenvalue.
    INDArray vectors = Nd4j.create(moments.covariance()).dup('f');
    INDArray eigenvalues = Nd4j.create(DataType.DOUBLE, width);
    Nd4j.getBlasWrapper().lapack().syev('V', 'L', vectors, eigenvalues);
    double[] variances = eigenvalues.toDoubleVector();
    double wanted = varianceShare * Arrays.stream(variances).sum() * (1 - 1e-9);

    int components = 0;
    double held = 0;
    while (components < width && held < wanted) {
      components++;
      held += variances[width - components];
    }
    int[] columns = IntStream.range(0, components).map(i -> width - 1 - i).toArray();
    INDArray axes =
        vectors.getColumns(columns).reshape(width, components).div(Math.sqrt(held / components));
    return new Pca(
        Nd4j.create(new double[][] {moments.mean()}).castTo(DataType.FLOAT),
        axes.castTo(DataType.FLOAT));
  }

  INDArray project(Rows rows) {
    List<INDArray> blocks = new ArrayList<>();
    for (int from = 0; from < rows.list().size(); from += BLOCK_ROWS) {
      blocks.add(
          rows.matrix(from, Math.min(rows.list().size(), from + BLOCK_ROWS))
              .subiRowVector(mean)
              .mmul(axes)
              .dup('c'));
    }
    return Nd4j.vstack(blocks);
  }

  /** The layer that does to features what this projection and then the given layer do. */
  Layer foldInto(Layer first) {
    INDArray weights = axes.mmul(first.weights());
    return new Layer(weights, first.bias().sub(mean.mmul(weights)));
  }
}
