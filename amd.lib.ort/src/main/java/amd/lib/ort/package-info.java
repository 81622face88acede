/** ONNX Runtime as one bundle, and a session on it that takes and gives plain rows. */
@Export
@Version("1.0.0")
@NullMarked
package amd.lib.ort;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
