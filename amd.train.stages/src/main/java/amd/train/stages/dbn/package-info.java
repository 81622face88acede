/** Trains the deep belief network: PCA, RBM pretraining and fine-tuning, all on ND4J. */
@NullMarked
package amd.train.stages.dbn;

import org.jspecify.annotations.NullMarked;
