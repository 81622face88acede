/** What the trainers of networks share: dense layers on ND4J, the softmax, and Adam. */
@NullMarked
package amd.train.stages.net;

import org.jspecify.annotations.NullMarked;
