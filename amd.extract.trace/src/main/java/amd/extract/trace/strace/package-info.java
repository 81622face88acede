/** Reads what strace prints, and names each call in the same way on every processor. */
@NullMarked
package amd.extract.trace.strace;

import org.jspecify.annotations.NullMarked;
