/**
 * The detector and the inspector: they follow the services, and lease one view of them to each
 * scan.
 */
@NullMarked
package amd.runtime.serve;

import org.jspecify.annotations.NullMarked;
