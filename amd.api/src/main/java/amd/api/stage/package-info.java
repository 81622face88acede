/**
 * What judges. A {@link amd.api.stage.Stage} scores a sample in one role, and {@link
 * amd.api.stage.Fusion} combines the scores. Both are services, which can come and go while scans
 * run. The runtime guards every call, so a stage needs no error handling of its own.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.stage;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
