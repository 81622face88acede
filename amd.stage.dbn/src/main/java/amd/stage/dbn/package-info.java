/** The static stage: a deep belief network, served in plain Java. */
@NullMarked
package amd.stage.dbn;

import org.jspecify.annotations.NullMarked;
