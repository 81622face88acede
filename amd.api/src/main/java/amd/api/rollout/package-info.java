/**
 * Replacing stages while scans run. The {@link amd.api.rollout.Deployer} loads, warms and probes a
 * candidate, gives it as much {@link amd.api.rollout.Traffic} as you ask, and compares it with what
 * served before.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.rollout;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
