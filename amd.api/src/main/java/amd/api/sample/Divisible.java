package amd.api.sample;

import java.util.BitSet;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A facet whose parts can be taken out, so that an explanation weighs each of them.
 *
 * @param <F> the facet's own type
 */
@ConsumerType
public interface Divisible<F> {
  /** The names of its parts, each as {@code GROUP:NAME}. */
  List<String> parts();

  /** This facet with only the parts at some positions. */
  F keeping(BitSet kept);
}
