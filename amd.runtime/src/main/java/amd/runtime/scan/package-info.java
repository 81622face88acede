/** One scan: the screen, the other stages, fusion and the policy. It knows nothing of OSGi. */
@NullMarked
package amd.runtime.scan;

import org.jspecify.annotations.NullMarked;
