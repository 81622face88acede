/**
 * What a plugin's classifier needs to be a stage and a draft: its classes, and the way from their
 * probabilities to a score and a family.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.model.classify;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
