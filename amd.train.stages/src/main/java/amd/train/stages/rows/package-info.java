/** Encoded training rows, and the statistics of their features, as both trainers need them. */
@NullMarked
package amd.train.stages.rows;

import org.jspecify.annotations.NullMarked;
