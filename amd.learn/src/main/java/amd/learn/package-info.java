/**
 * What trainers share, ours and vendors' alike: batches, early stopping, and the fitting of a DL4J
 * classifier. It is there only in {@code amd train} and {@code amd evaluate}.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.learn;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
