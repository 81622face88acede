/** Trains boosted trees: Newton steps on histograms of sparse rows, with a monotone variant. */
@NullMarked
package amd.train.stages.trees;

import org.jspecify.annotations.NullMarked;
