/**
 * Making models. A {@link amd.api.train.Trainer} service gets rows that are already split and
 * weighted, and returns a {@link amd.api.train.Draft}, which AMD calibrates and has written.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.train;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
