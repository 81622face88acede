/** Starts Felix with the bundles that a {@code .bndrun} file resolved, and runs a command in it. */
@NullMarked
package amd.launch;

import org.jspecify.annotations.NullMarked;
