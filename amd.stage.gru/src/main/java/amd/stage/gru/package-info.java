/** The dynamic stage: a gated recurrent unit that reads a trace step by step, in plain Java. */
@NullMarked
package amd.stage.gru;

import org.jspecify.annotations.NullMarked;
