/**
 * The static and dynamic roles on ONNX Runtime: exports of our models, and models from elsewhere.
 */
@NullMarked
package amd.alt.onnx;

import org.jspecify.annotations.NullMarked;
