/** Finds recordings, tells their formats apart, and makes one trace of those of a run. */
@NullMarked
package amd.extract.trace;

import org.jspecify.annotations.NullMarked;
