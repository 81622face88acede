package amd.model.classify;

import amd.api.sample.Sample;
import amd.api.stage.Detail;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A model that gives each of its classes a probability. It is called from many threads. */
@ConsumerType
public interface Classifier extends Closeable {
  /** What it tells apart. */
  Classes classes();

  /** Judges a sample. */
  Opinion classify(Sample sample);

  /** Frees what it holds, such as native memory. */
  @Override
  default void close() throws IOException {}

  /** A classifier's answer. */
  sealed interface Opinion {}

  /**
   * It judged the sample.
   *
   * @param probabilities in the order of the classes; they add up to 1
   */
  record Given(float[] probabilities, float[] embedding, List<Detail> details) implements Opinion {}

  /** The sample has nothing that it reads, or is of a kind that it was not trained on. */
  record Withheld(String reason) implements Opinion {}
}
