/** Trains the fusion head, and with it the two networks whose embeddings it reads. */
@NullMarked
package amd.train.stages.fusion;

import org.jspecify.annotations.NullMarked;
