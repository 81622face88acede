/** DL4J and ND4J as one bundle, with the native library for the machine that built it. */
@NullMarked
package amd.lib.nd4j;

import org.jspecify.annotations.NullMarked;
