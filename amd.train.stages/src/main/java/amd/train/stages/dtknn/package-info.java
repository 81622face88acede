/** Trains the screen: feature selection, a CART tree, pruning, and neighbours at weak leaves. */
@NullMarked
package amd.train.stages.dtknn;

import org.jspecify.annotations.NullMarked;
