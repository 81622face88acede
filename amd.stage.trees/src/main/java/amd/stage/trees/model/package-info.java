/** Boosted trees as they are stored and served, which their trainer shares. */
@Export
@Version("1.0.0")
@NullMarked
package amd.stage.trees.model;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
