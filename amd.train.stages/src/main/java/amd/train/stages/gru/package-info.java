/** Trains the recurrent network, by backpropagation through time on ND4J. */
@NullMarked
package amd.train.stages.gru;

import org.jspecify.annotations.NullMarked;
