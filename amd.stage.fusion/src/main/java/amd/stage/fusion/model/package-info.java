/** The learned fusion as it is stored and served, which its trainer shares. */
@Export
@Version("1.0.0")
@NullMarked
package amd.stage.fusion.model;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
