package amd.train.stages.net;

import org.nd4j.linalg.api.blas.params.MMulTranspose;
import org.nd4j.linalg.api.ops.OpContext;
import org.nd4j.linalg.api.ops.impl.reduce.Mmul;
import org.nd4j.linalg.factory.Nd4j;

/**
 * The product of two matrices into a third, set up once and run as often as they are filled. {@link
 * Nd4j#gemm} sets it up at each call, which is a quarter of a small product's time.
 */
final class Product {
  private final Mmul operation;
  private final OpContext context = Nd4j.getExecutioner().buildContext();

  /** {@code into = left right + kept into}, with either factor transposed if that is asked for. */
  private Product(Block left, Block right, Block into, MMulTranspose transposed, double kept) {
    operation = new Mmul(left.array(), right.array(), into.array(), 1, kept, transposed);
    context.setInputArrays(operation.inputArguments());
    context.setOutputArrays(operation.outputArguments());
    context.setIArguments(operation.iArgs());
    context.setTArguments(operation.tArgs());
  }

  /** {@code into = left right}. */
  static Product of(Block left, Block right, Block into) {
    return new Product(left, right, into, MMulTranspose.allFalse(), 0);
  }

  /** {@code into = left' right}. */
  static Product ofTransposed(Block left, Block right, Block into) {
    return new Product(left, right, into, MMulTranspose.builder().transposeA(true).build(), 0);
  }

  /** {@code into += left right'}. */
  static Product addingOuter(Block left, Block right, Block into) {
    return new Product(left, right, into, MMulTranspose.builder().transposeB(true).build(), 1);
  }

  void run() {
    Nd4j.exec(operation, context);
  }
}
