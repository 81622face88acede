/**
 * What {@code amd train}, {@code evaluate} and {@code export} call. The {@link
 * amd.api.internal.lab.Laboratory} reads, splits and weights the data, has each trainer fit a
 * model, and calibrates what they return. It may change in any release.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.internal.lab;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
