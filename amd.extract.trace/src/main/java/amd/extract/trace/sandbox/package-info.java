/** Reads the JSON reports of the DroidBox and Cuckoo sandboxes. */
@NullMarked
package amd.extract.trace.sandbox;

import org.jspecify.annotations.NullMarked;
