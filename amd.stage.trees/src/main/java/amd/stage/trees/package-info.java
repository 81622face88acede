/** Boosted trees, which read the static features a second time. */
@NullMarked
package amd.stage.trees;

import org.jspecify.annotations.NullMarked;
