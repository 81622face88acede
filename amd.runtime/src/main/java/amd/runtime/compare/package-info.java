/** Counts what the two arms of a trial do, and holds the candidate against its budget. */
@NullMarked
package amd.runtime.compare;

import org.jspecify.annotations.NullMarked;
