/**
 * From facets to numbers. A feature is named {@code GROUP:NAME}, as in {@code
 * permission:android.permission.SEND_SMS}. Training and serving use the same encoder.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.model.feature;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
