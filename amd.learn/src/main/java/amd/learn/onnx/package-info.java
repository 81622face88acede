/** Writes ONNX graphs, so that a network that DL4J trained is served without it. */
@Export
@Version("1.0.0")
@NullMarked
package amd.learn.onnx;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
