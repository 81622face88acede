/** The detector: it follows the stage services, loads models folders, and leases both to scans. */
@NullMarked
package amd.runtime;

import org.jspecify.annotations.NullMarked;
