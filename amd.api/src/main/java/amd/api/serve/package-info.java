/** AMD as a service for other programs, and for analysts. */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.serve;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
