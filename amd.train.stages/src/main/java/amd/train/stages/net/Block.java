package amd.train.stages.net;

import java.lang.ref.Reference;
import java.nio.FloatBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * An ND4J matrix that Java fills and reads in bulk. Java's rows are its columns, which is the order
 * that BLAS wants.
 */
public final class Block {
  private final INDArray array;
  private final FloatBuffer floats;

  /** Zeros, for some rows of one width. */
  public Block(int rows, int width) {
    this(Nd4j.create(DataType.FLOAT, new long[] {width, rows}, 'f'));
  }

  /** Takes an array that is no view of another. */
  Block(INDArray array) {
    this.array = array;
    floats = array.data().asNioFloat();
  }

  /** The matrix, with a column for each row. */
  public INDArray array() {
    return array;
  }

  /** Its memory, which lasts as long as this does. */
  FloatBuffer floats() {
    return floats;
  }

  /** Overwrites it from the start. */
  public Block put(float[] values) {
    floats.put(0, values);
    return this;
  }

  /** A copy of all values. */
  public float[] get() {
    float[] values = new float[(int) array.length()];
    try {
      floats.get(0, values);
      return values;
    } finally {
      Reference.reachabilityFence(array); // The buffer does not keep its memory alive.
    }
  }
}
