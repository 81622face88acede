/** Services come and go while scans run. A lease gives each scan one unchanging view of them. */
@NullMarked
package amd.runtime.lease;

import org.jspecify.annotations.NullMarked;
