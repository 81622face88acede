/**
 * From the steps of a trace to a network's inputs, and from its outputs to a timeline. Training and
 * every way of serving use the same code.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.model.trace;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
