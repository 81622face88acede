/** A model that was exported to ONNX, as its exporter writes it and its loader reads it. */
@Export
@Version("1.0.0")
@NullMarked
package amd.model.onnx;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
