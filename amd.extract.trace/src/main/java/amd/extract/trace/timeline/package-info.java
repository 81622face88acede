/** Merges recordings of any format into one series of steps. */
@NullMarked
package amd.extract.trace.timeline;

import org.jspecify.annotations.NullMarked;
