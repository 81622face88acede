/**
 * What AMD's own bundles offer each other. No vendor or host needs it, and it may change in any
 * release.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.internal;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
