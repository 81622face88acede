/** The arithmetic that served models share, in plain Java. */
@Export
@Version("1.0.0")
@NullMarked
package amd.model.dense;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
