/** Exports the belief network and the GRU as ONNX graphs. */
@NullMarked
package amd.train.stages.onnx;

import org.jspecify.annotations.NullMarked;
