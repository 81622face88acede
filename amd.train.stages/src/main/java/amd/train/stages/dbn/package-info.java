/** Trains the deep belief network: PCA, RBM pretraining on ND4J, and fine-tuning on DL4J. */
@NullMarked
package amd.train.stages.dbn;

import org.jspecify.annotations.NullMarked;
