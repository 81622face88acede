/** What the trainers of networks share: batches, dense layers on DL4J, Adam and early stopping. */
@NullMarked
package amd.train.stages.net;

import org.jspecify.annotations.NullMarked;
