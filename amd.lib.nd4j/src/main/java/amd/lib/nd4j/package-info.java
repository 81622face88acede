/** DL4J and ND4J as one bundle, with the native library for the machine that built it. */
@Export
@Version("1.0.0")
@NullMarked
package amd.lib.nd4j;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
